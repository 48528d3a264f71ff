# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.7
title: {en: Heuristic grouping, ru: Эвристический алгоритм группировки}
practice: true
labs:
  - lab: 5.7
    set:
      classes: {choose: [3, 4, 5]}
      separation: {uniform: [7, 9]}
    lock: [n, classes, separation]
    tasks:
      - id: sizes
        kind: measure
        metric: sizes
        ask:
          en: Let the machine make every decision. What are the groups' sizes?
          ru: Предоставьте все решения машине. Каковы размеры групп?
      - id: narrow
        kind: measure
        metric: groups
        set: {bin_width: 0.15}
        ask:
          en: How many groups does the machine find with bins 0.15 wide?
          ru: Сколько групп находит машина при ширине столбца 0.15?
      - id: by-hand
        kind: next-step
        points: 2
        ask: {en: Find the deepest valley of the first histogram by hand., ru: Найдите вручную самую глубокую впадину первой гистограммы.}
        hint:
          en: "For a bin of count v, P is the lower of the highest counts on its two sides. The depth is (P − v)/√(P + v)."
          ru: "Для столбца высотой v число P — меньшая из наибольших высот по обе стороны от него. Глубина равна (P − v)/√(P + v)."
      - id: eigenvalue
        kind: choice
        ask:
          en: A group's covariance has the rows (5, 2) and (2, 2). What is the variance of its projections on the leading eigenvector?
          ru: Строки ковариации группы равны (5, 2) и (2, 2). Какова дисперсия проекций на главный собственный вектор?
        options: [{en: "5", ru: "5"}, {en: "7", ru: "7"}, {en: "√6", ru: "√6"}, {en: "6", ru: "6"}]
        answer: "6"
        hint: {en: Solve det(A − λI) = 0., ru: Решите уравнение det(A − λI) = 0.}
      - id: bin-width
        kind: experiment
        points: 3
        ask:
          en: Plot the number of groups found against the bin width, and explain both ends of the curve.
          ru: Постройте зависимость числа найденных групп от ширины столбца и объясните оба конца кривой.
        rubric:
          en: "1 for the plot and its plateau; 1: narrow bins hold too few rows for a depth of 3; 1: wide bins swallow the gaps."
          ru: "1 за график с плато; 1: в узких столбцах слишком мало точек для глубины 3; 1: широкие столбцы поглощают промежутки."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that the variance along a unit eigenvector of the covariance is its eigenvalue. Derive λ₁ and e₁ for two features.
          ru: Докажите, что дисперсия вдоль единичного собственного вектора ковариации равна его собственному числу. Выведите λ₁ и e₁ для двух признаков.
        rubric:
          en: "1: the variance is eᵀAe = λ. 1: λ₁ = (a + c)/2 + √((a − c)²/4 + b²). 1: e₁ ∝ (b, λ₁ − a)."
          ru: "1: дисперсия равна eᵀAe = λ. 1: λ₁ = (a + c)/2 + √((a − c)²/4 + b²). 1: e₁ ∝ (b, λ₁ − a)."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write the search for a group's leading axis, and for a histogram's deepest valley.
          ru: Запрограммируйте поиск главной оси группы и самой глубокой впадины гистограммы.
  - lab: 5.7
    preset: elongated
    set: {threshold: 4}
    lock: [threshold, bin_width, scale]
    tasks:
      - id: long-classes
        kind: goal
        metric: agreement
        at_least: 0.95
        points: 2
        solutions: [{directions: 2}]
        ask:
          en: The machine leaves these two long classes in one group. Make it part them unaided.
          ru: Машина оставляет эти два длинных класса в одной группе. Добейтесь, чтобы она разделила их сама.
        hint: {en: "Press 4, and look at the histogram.", ru: Нажмите 4 и посмотрите на гистограмму.}
