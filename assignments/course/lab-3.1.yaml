# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-3.1
title: {en: "Rosenblatt's perceptron", ru: Персептрон Розенблатта}
practice: true
labs:
  - lab: 3.1
    set:
      n: 100
      letters: {choose: [АБ, ВГ, ЖП, КФ, СТ, ХШ]}
      probes: {uniform: [48, 80]}
    lock: [n, letters]
    tasks:
      - id: count
        kind: measure
        metric: corrections
        ask: {en: "Run to the end. How many corrections are made?", ru: "Досчитайте до конца. Сколько сделано исправлений?"}
      - id: rote
        kind: measure
        metric: exam_error
        set: {n: 8}
        ask:
          en: Train the machine on just eight letters. What is its exam error?
          ru: Обучите машину всего на восьми буквах. Какова ошибка на экзамене?
      - id: by-hand
        kind: next-step
        event: 2
        points: 2
        ask: {en: Work out the second correction by hand., ru: Выполните второе исправление вручную.}
        hint: {en: "On a mistake τ ← τ + σx.", ru: "При ошибке τ ← τ + σx."}
      - id: shifted
        kind: choice
        ask:
          en: Trained on letters in the middle of the retina, the machine misreads them in a corner. Why?
          ru: Обученная на буквах в середине сетчатки, машина путает их в углу. Почему?
        options:
          - {en: the training stopped after too few passes, ru: обучение остановилось после слишком немногих проходов}
          - {en: the weights were not divided by their length, ru: веса не были поделены на свою длину}
          - {en: the letters cross other probes there, ru: там буквы пересекают другие зонды}
          - {en: the simple rule need not converge, ru: простое правило не обязано сходиться}
        answer: the letters cross other probes there
        hint: {en: What does the last layer know of a letter?, ru: Что знает о букве последний слой?}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot both errors against the number of probes. How many probes does a clean pass need, and is it worth taking more?
          ru: Постройте зависимость обеих ошибок от числа зондов. Сколько зондов нужно для чистого прохода и стоит ли брать больше?
        rubric:
          en: "1 for the right plot; 1 for a number read off it, below which the counts are not separable; 1 for noting that the exam error goes on falling, but ever less."
          ru: "1 за верный график; 1 за найденное по нему число, ниже которого признаки неразделимы; 1 за вывод, что ошибка экзамена падает и дальше, но всё слабее."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Derive the finite convergence of the rule “by the theorem” from Theorem 1.1. What must be assumed about the letters?
          ru: Выведите конечную сходимость правила «по теореме» из теоремы 1.1. Что нужно предположить о буквах?
        rubric:
          en: "1: φ = σ(τ, x) is linear in τ, so concave. 1: the counts are bounded, and so is ∇φ. 1: right weights must exist; there are finitely many figures, so ε > 0."
          ru: "1: φ = σ(τ, x) линейна по τ и потому вогнута. 1: числа пересечений ограничены, а с ними и ∇φ. 1: верные веса должны существовать; фигур конечное число, поэтому ε > 0."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write the counting of crossings and the simple rule.
          ru: Запрограммируйте подсчёт пересечений и простое правило.
  - lab: 3.1
    preset: few-probes
    set: {probes: 3}
    lock: [stop]
    tasks:
      - id: cure
        kind: goal
        metric: exam_error
        at_most: 0.03
        converged: true
        points: 2
        solutions: [{probes: 128}, {probes: 256, rule: theorem}, {probes: 500}]
        ask:
          en: This machine never makes a clean pass. Rebuild it so that it does, and misreads at most 3% of new letters.
          ru: У этой машины не бывает чистого прохода. Перестройте её так, чтобы он был, а ошибка на новых буквах не превышала 3%.
        hint: {en: More passes cannot help if no right weights exist., ru: "Лишние проходы не помогут, если верных весов не существует."}
