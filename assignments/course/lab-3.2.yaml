# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-3.2
title: {en: Finitely convergent algorithms, ru: Конечносходящиеся алгоритмы обучения}
practice: true
labs:
  - lab: 3.2
    set:
      n: 100
      gap: {uniform: [0.1, 0.3]}
      beta: {choose: [0.5, 1, 1.5]}
    lock: [n, gap]
    tasks:
      - id: count
        kind: measure
        metric: corrections
        ask: {en: "Run to the end. How many corrections are made?", ru: "Досчитайте до конца. Сколько сделано исправлений?"}
      - id: by-hand
        kind: next-step
        event: 2
        points: 2
        ask: {en: Work out the second correction by hand., ru: Выполните второе исправление вручную.}
        hint: {en: "Find φ first. Here ‖∇φ‖² = ‖x‖² + 1.", ru: "Сначала найдите φ. Здесь ‖∇φ‖² = ‖x‖² + 1."}
      - id: mirror
        kind: choice
        ask:
          en: Leave out the term 1/κ. What does a correction with β = 2 do to φ on its row?
          ru: Отбросьте слагаемое 1/κ. Что делает исправление при β = 2 со значением φ на своей точке?
        options:
          - {en: makes it zero, ru: обращает его в нуль}
          - {en: changes its sign, ru: меняет его знак}
          - {en: doubles it, ru: удваивает его}
        answer: changes its sign
        hint: {en: "A step a∇φ raises φ by a‖∇φ‖².", ru: "Шаг a∇φ увеличивает φ на a‖∇φ‖²."}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the number of corrections against the gap, and explain its shape.
          ru: Постройте зависимость числа исправлений от зазора и объясните её вид.
        rubric:
          en: "1 for the right plot; 1 for noting that corrections grow as the gap narrows; 1 for tying this to ε in the proof."
          ru: "1 за верный график; 1 за вывод, что при сужении зазора исправлений больше; 1 за связь с ε в доказательстве."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Check the conditions of Theorem 1.1 for the affine form. Find G and ε.
          ru: Проверьте условия теоремы 1.1 для аффинной формы. Найдите G и ε.
        rubric:
          en: "1: φ is linear in τ, so concave. 1: G² = max ‖x‖² + 1. 1: ε is half the gap when ‖u*‖ = 1."
          ru: "1: φ линейна по τ и потому вогнута. 1: G² = max ‖x‖² + 1. 1: при ‖u*‖ = 1 ε равно половине зазора."
      - id: program
        kind: code
        points: 4
        ask: {en: Write one step of the rule., ru: Запрограммируйте один шаг правила.}
  - lab: 3.2
    preset: foot-trap
    set: {passes: 30}
    lock: [form, stop]
    tasks:
      - id: cure
        kind: goal
        metric: train_error
        at_most: 0
        converged: true
        points: 2
        solutions: [{positive: 2}, {positive: 2, passes: 300}]
        ask:
          en: The form “foot” fails on this sample. Make it converge without changing the form.
          ru: Форма «основание» не справляется с этой выборкой. Добейтесь сходимости, не меняя формы.
        hint: {en: Which class is the first?, ru: Какой класс считается первым?}
