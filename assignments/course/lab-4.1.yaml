# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-4.1
title: {en: Maximum likelihood, ru: Метод максимального правдоподобия}
practice: true
labs:
  - lab: 4.1
    set:
      n: {choose: [150, 200, 250]}
      separation: {uniform: [2, 3]}
    lock: [n, separation]
    tasks:
      - id: error
        kind: measure
        metric: true_error
        ask:
          en: Run to the end. What is the rule's true error?
          ru: Досчитайте до конца. Чему равна истинная ошибка правила?
      - id: early
        kind: measure
        metric: true_error
        step: 20
        ask: {en: "What was the true error after step 20?", ru: "Какой была истинная ошибка после шага 20?"}
      - id: by-hand
        kind: next-step
        step: 8
        points: 2
        ask:
          en: Take the next row into its class's mean and variances by hand.
          ru: Учтите вручную очередную точку в среднем и дисперсиях её класса.
        hint:
          en: With d = x − a and the new count n, each variance v becomes (n − 1)/n·(v + d²/n).
          ru: При d = x − a и новом числе точек n каждая дисперсия v заменяется на (n − 1)/n·(v + d²/n).
      - id: surface
        kind: choice
        ask:
          en: With which form of covariance is the surface between two classes always flat?
          ru: При каком виде ковариации поверхность между двумя классами всегда плоская?
        options:
          - {en: full, ru: полная}
          - {en: diagonal, ru: диагональная}
          - {en: pooled, ru: общая}
          - {en: "any, if the priors are equal", ru: любая при равных вероятностях классов}
        answer: pooled
        hint:
          en: When do the terms xᵀA⁻¹x of the two classes cancel?
          ru: Когда слагаемые xᵀA⁻¹x двух классов сокращаются?
      - id: against-n
        kind: experiment
        points: 3
        ask:
          en: Plot the true error's excess over the Bayes risk against n. At what rate does it fall?
          ru: Постройте зависимость избытка истинной ошибки над байесовским риском от n. С какой скоростью он убывает?
        rubric:
          en: "1 for the plot on logarithmic axes; 1 for a slope near −1; 1 for the reason: the estimates err by 1/√n, and the excess is quadratic in that."
          ru: "1 за график в логарифмических осях; 1 за наклон около −1; 1 за объяснение: оценки ошибаются на 1/√n, а избыток квадратичен по этой ошибке."
      - id: against-dimension
        kind: experiment
        points: 2
        ask:
          en: Plot the excess against the dimension N for the full and the pooled form, and explain the difference.
          ru: Постройте зависимость избытка ошибки от размерности N для полной и общей ковариации и объясните различие.
        rubric:
          en: "1 for both curves; 1 for counting the entries that each form estimates, and the rows that it has for them."
          ru: "1 за обе кривые; 1 за подсчёт чисел, которые оценивает каждый вид, и точек, которые у него для этого есть."
      - id: derivation
        kind: text
        points: 3
        ask:
          en: Derive the maximum-likelihood estimates of the priors, means and covariances.
          ru: Выведите оценки максимального правдоподобия для вероятностей классов, средних и ковариаций.
        rubric:
          en: "1: the log-likelihood splits by classes, and p = nᵢ/n. 1: a is the mean for any A. 1: A is the covariance divided by nᵢ, if it is not singular."
          ru: "1: логарифм правдоподобия распадается по классам, и p = nᵢ/n. 1: a — среднее при любой A. 1: A — ковариация с делителем nᵢ, если она не вырождена."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write the running update of a mean and a covariance.
          ru: Запрограммируйте рекуррентный пересчёт среднего и ковариации.
  - lab: 4.1
    set:
      n: 40
      dimension: 30
      separation: 4
      shapes: round
    lock: [n, dimension, separation, shapes]
    tasks:
      - id: cure
        kind: goal
        metric: true_error
        at_most: 0.1
        points: 2
        solutions: [{covariance: pooled-diagonal}, {covariance: identity}]
        ask:
          en: Thirty features, forty rows. Bring the true error down to 10% without more rows.
          ru: Тридцать признаков, сорок точек. Снизьте истинную ошибку до 10%, не добавляя точек.
        hint:
          en: A full covariance has 465 entries here. Assume more, and estimate less.
          ru: У полной ковариации здесь 465 элементов. Предполагайте больше, а оценивайте меньше.
