format: 1
id: separable-classes
title: {en: Separable classes, ru: Разделимые классы}  # a secret comment
labs:
  - lab: 3.2
    set:
      n: 100
      gap: {uniform: [0.2, 0.5]}
      beta: {choose: [0.5, 1, 1.5]}
    lock: [n, gap]
    tasks:
      - {id: count, kind: measure, metric: corrections, ask: How many corrections?, points: 2}
      - {id: by-hand, kind: next-step, step: 1, ask: Work out the first update., points: 2}
      - {id: why, kind: choice, ask: What does β = 2 do?, options: [projects, {en: reflects, ru: отражает}], answer: reflects, hint: a secret hint}
      - {id: curve, kind: experiment, ask: Plot corrections against the gap and explain., points: 3}
      - {id: proof, kind: text, ask: Check the theorem's conditions., rubric: a secret rubric, points: 3}
      - {id: program, kind: code, ask: Write the update., points: 4}
  - lab: 4.1
    preset: nested
    set: {covariance: pooled}
    tasks:
      - {id: tune, kind: goal, metric: true_error, at_most: 25%, ask: Get under a quarter., points: 2}
  - lab: 5.6
    tasks:
      - {id: centres, kind: measure, metric: centers, set: {classes: 2}, ask: Where do two centres settle?}
