# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-3.3
title: {en: Several classes, ru: Разделение нескольких классов}
practice: true
labs:
  - lab: 3.3
    set:
      classes: {choose: [4, 5]}
      gap: {uniform: [0.3, 0.5]}
      beta: {choose: [0.5, 1, 1.5]}
    lock: [gap]
    tasks:
      - id: count
        kind: measure
        metric: corrections
        ask: {en: "Run to the end. How many corrections are made?", ru: "Досчитайте до конца. Сколько сделано исправлений?"}
      - id: shared
        kind: measure
        metric: corrections
        set: {rule: shared}
        ask: {en: How many corrections are made with shared parameters?, ru: Сколько исправлений делается при общих параметрах?}
      - id: by-hand
        kind: next-step
        event: 6
        points: 2
        ask: {en: Correct this pair by hand., ru: Исправьте эту пару вручную.}
        hint: {en: "It is the rule of lab 3.2 with σ = +1.", ru: "Это правило работы 3.2 при σ = +1."}
      - id: dispute
        kind: choice
        ask:
          en: At some point φ₁₂ = 3, φ₂₃ = 1 and φ₃₁ = 2. What does the rule answer there?
          ru: В некоторой точке φ₁₂ = 3, φ₂₃ = 1 и φ₃₁ = 2. Что отвечает там правило?
        options:
          - {en: the first class, ru: первый класс}
          - {en: the second class, ru: второй класс}
          - {en: the third class, ru: третий класс}
          - {en: "nothing, since the pairs contradict each other", ru: "ничего, так как пары противоречат друг другу"}
        answer: the third class
        hint: {en: Each class loses one contest. By how much?, ru: Каждый класс проигрывает один поединок. Сколько именно?}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the number of corrections against the number of classes for both rules, and explain the growth.
          ru: Постройте зависимость числа исправлений от числа классов для обоих правил и объясните рост.
        rubric:
          en: "1 for the plot with both rules; 1 for tying the growth to the M(M − 1)/2 pairs; 1 for noting that the rules agree at M = 2, or that neighbouring classes take most corrections."
          ru: "1 за график с обоими правилами; 1 за связь роста с числом пар M(M − 1)/2; 1 за замечание, что при M = 2 правила совпадают или что больше всего исправлений требуют соседние классы."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that the rule by pairs makes finitely many corrections, and show that it is a gradient descent on the risk.
          ru: Докажите, что правило по парам делает конечное число исправлений, и покажите, что это градиентный спуск по риску.
        rubric:
          en: "1: each pair sees only its two classes and has its own κ, so Theorem 1.1 applies to it. 1: there are finitely many pairs, and a row that wins them all has the only zero penalty. 1: the gradient of max(0, −φ) is −∇φ just where the row loses."
          ru: "1: каждая пара видит лишь два своих класса и имеет свой κ, так что к ней применима теорема 1.1. 1: пар конечное число, а у точки, выигравшей все, нулевой штраф только у своего класса. 1: градиент max(0, −φ) равен −∇φ как раз там, где точка проиграла."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write the correction of the pairs, and the penalties.
          ru: Запрограммируйте исправление пар и штрафы.
  - lab: 3.3
    preset: pinwheel-shared
    lock: [stop]
    tasks:
      - id: cure
        kind: goal
        metric: train_error
        at_most: 0
        converged: true
        points: 2
        solutions: [{rule: pairs, passes: 100}, {rule: pairs, beta: 2, passes: 1000}]
        ask:
          en: A line parts every two of these classes, and yet the corrections never end. Make the run converge.
          ru: Любые два из этих классов разделяются прямой, и всё же исправления не кончаются. Добейтесь сходимости.
        hint: {en: Must the three lines meet in one point?, ru: Обязаны ли три прямые пересекаться в одной точке?}
