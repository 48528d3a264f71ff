# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-6.3
title: {en: Grouping features, ru: Выбор признаков на основе группировки}
practice: true
labs:
  - lab: 6.3
    set:
      correlation: {uniform: [0.6, 0.85]}
      separation: {uniform: [2.5, 4]}
    lock: [correlation, separation]
    tasks:
      - id: loss
        kind: measure
        metric: loss
        ask: {en: "Run to the end. What is the loss?", ru: "Досчитайте до конца. Каковы потери?"}
      - id: risk
        kind: measure
        metric: bayes_risk_after
        set: {components: 1}
        ask:
          en: Put all the features into one group. What is the Bayes risk in the one new feature?
          ru: Соберите все признаки в одну группу. Каков байесовский риск по единственному новому признаку?
      - id: by-hand
        kind: next-step
        step: 10
        points: 2
        ask: {en: Work out a centre's first move by hand., ru: Выполните первый сдвиг центра вручную.}
        hint:
          en: "Each feature has the length 1, and the scalar product of two is their r. Open the brackets in (s, s)."
          ru: "Длина каждого признака равна 1, а скалярное произведение двух признаков — их r. Раскройте скобки в (s, s)."
      - id: opposite
        kind: choice
        ask:
          en: A feature has r = 0.4 with the first centre and r = −0.9 with the second. What does it do?
          ru: У признака r = 0.4 с первым центром и r = −0.9 со вторым. Что с ним произойдёт?
        options:
          - {en: "joins the first, with a plus", ru: войдёт в первую группу с плюсом}
          - {en: "joins the second, with a plus", ru: войдёт во вторую группу с плюсом}
          - {en: starts a new group of its own, ru: образует свою собственную новую группу}
          - {en: "joins the second, with a minus", ru: войдёт во вторую группу с минусом}
        answer: "joins the second, with a minus"
        hint: {en: A feature and its opposite say the same., ru: Признак и противоположный ему говорят одно и то же.}
      - id: centre
        kind: text
        points: 3
        ask:
          en: Derive the best centre for a group, and prove that the rule stops.
          ru: Выведите наилучший центр группы и докажите, что правило останавливается.
        rubric:
          en: "1: Σ s(f, c) = (Σ s f, c), and Cauchy–Schwarz. 1: neither step raises the loss. 1: groups and signs are finitely many."
          ru: "1: Σ s(f, c) = (Σ s f, c) и неравенство Коши — Буняковского. 1: ни один шаг не увеличивает потери. 1: наборов групп и знаков конечное число."
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the Bayes risk in the new features against k, beside the risk in the old. When is nothing lost, and why?
          ru: Постройте зависимость байесовского риска в новых признаках от k рядом с риском в старых. Когда ничего не теряется и почему?
        rubric:
          en: "1 for the plot; 1 for noting that the risks meet once each factor has a group; 1 for noting that what the sums drop is the same noise in every class."
          ru: "1 за график; 1 за вывод, что риски совпадают, когда у каждого фактора есть группа; 1 за то, что суммы отбрасывают шум, одинаковый во всех классах."
      - id: program
        kind: code
        points: 4
        ask: {en: Write the two steps of the rule., ru: Запрограммируйте два шага правила.}
  - lab: 6.3
    set:
      dimension: 20
      true_groups: {choose: [3, 4, 5]}
      components: 2
      separation: 1
    tasks:
      - id: blocks
        kind: goal
        metric: agreement
        at_least: 1
        points: 2
        solutions: [{components: 3}, {components: 4}, {components: 5}]
        ask:
          en: Two groups are too few here. Make the rule find exactly the true groups of features.
          ru: Двух групп здесь мало. Добейтесь, чтобы правило нашло в точности истинные группы признаков.
        hint:
          en: Raise k until no block is patchy. After that the loss falls only slowly.
          ru: Увеличивайте k, пока не исчезнут пёстрые блоки. Дальше потери убывают лишь медленно.
