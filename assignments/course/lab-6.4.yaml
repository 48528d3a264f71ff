# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-6.4
title: {en: Mapping onto the plane, ru: Визуальное отображение информации}
practice: true
labs:
  - lab: 6.4
    set:
      n: 60
      classes: {choose: [3, 4]}
      dimension: {choose: [4, 5, 6]}
      separation: {uniform: [6, 8]}
    lock: [n, classes, dimension, separation]
    tasks:
      - id: stress
        kind: measure
        metric: stress
        ask: {en: "Run to the end. What is the stress?", ru: "Досчитайте до конца. Каков стресс?"}
      - id: by-hand
        kind: next-step
        points: 2
        ask:
          en: Work out what one pair adds to the stress and to its gradient.
          ru: Вычислите вклад одной пары в стресс и в его градиент.
        hint: {en: "The derivative of d by yᵢ is (yᵢ − yⱼ)/d.", ru: "Производная d по yᵢ равна (yᵢ − yⱼ)/d."}
      - id: start
        kind: choice
        ask:
          en: At step 0 the images are the first two principal components. How does d compare with δ?
          ru: На шаге 0 образы — это две первые главные компоненты. Как d соотносится с δ?
        options:
          - {en: "d ≤ δ for every pair", ru: "d ≤ δ для всех пар"}
          - {en: "d ≥ δ for every pair", ru: "d ≥ δ для всех пар"}
          - {en: "d < δ for near pairs, d > δ for far ones", ru: "d < δ для близких пар, d > δ для далёких"}
          - {en: "d = δ on average", ru: "d = δ в среднем"}
        answer: "d ≤ δ for every pair"
        hint: {en: "Press v for the plot of d against δ.", ru: "Нажмите v, чтобы увидеть график d от δ."}
      - id: gradient
        kind: text
        points: 3
        ask:
          en: Derive the gradient of the stress. Explain why a step of majorisation never raises the stress.
          ru: Выведите градиент стресса. Объясните, почему шаг мажоризации не увеличивает стресс.
        rubric:
          en: "1: ∂E/∂yᵢ = 2 Σ w(1 − δ/d)(yᵢ − yⱼ). 1: Cauchy–Schwarz gives a quadratic Q ≥ E that touches E. 1: E(Y′) ≤ Q(Y′) ≤ Q(Y) = E(Y)."
          ru: "1: ∂E/∂yᵢ = 2 Σ w(1 − δ/d)(yᵢ − yⱼ). 1: неравенство Коши — Буняковского даёт квадратичную Q ≥ E, касающуюся E. 1: E(Y′) ≤ Q(Y′) ≤ Q(Y) = E(Y)."
      - id: groups
        kind: text
        points: 2
        ask:
          en: Group the rows by two labs of chapter V, as in “:group 3 5.6”. Compare their groups with what the map shows.
          ru: Сгруппируйте точки двумя методами главы V, например «:группы 3 5.6». Сравните их группы с тем, что видно на карте.
        rubric:
          en: "1 for two methods with their agreement; 1 for noting that they work on the rows, so their groups may overlap on the map."
          ru: "1 за два метода и их согласие; 1 за вывод, что методы работают с самими точками и их группы могут перекрываться на карте."
      - id: criteria
        kind: experiment
        points: 3
        ask:
          en: Plot the errors of near and of far pairs under each criterion, and explain them.
          ru: Постройте графики ошибок близких и далёких пар для каждого критерия и объясните их.
        rubric:
          en: "1 for the plot; 1 for noting that near pairs gain what far ones lose; 1 for tying this to the weights 1, 1/δ and 1/δ²."
          ru: "1 за график; 1 за вывод, что близкие пары выигрывают за счёт далёких; 1 за связь с весами 1, 1/δ и 1/δ²."
      - id: program
        kind: code
        points: 4
        ask: {en: Write Sammon's stress and its gradient., ru: Запрограммируйте стресс Сэммона и его градиент.}
  - lab: 6.4
    preset: helix
    set: {criterion: absolute}
    lock: [scale]
    tasks:
      - id: near
        kind: goal
        metric: near_error
        at_most: 0.1
        converged: true
        points: 2
        solutions: [{criterion: relative}]
        ask:
          en: This map of a helix misjudges the distances between neighbours. Make it truer for near pairs.
          ru: Эта карта спирали искажает расстояния между соседями. Сделайте её точнее для близких пар.
        hint: {en: Which pairs weigh most in the stress?, ru: Какие пары весят в стрессе больше всего?}
