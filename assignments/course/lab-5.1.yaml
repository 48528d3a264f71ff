# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.1
title: {en: Pearson's method of moments, ru: Метод моментов К. Пирсона}
practice: true
labs:
  - lab: 5.1
    set:
      n: {choose: [2000, 3000]}
      priors: [0.4, 0.6]
      separation: {uniform: [3.5, 4.5]}
    lock: [n, priors, separation]
    tasks:
      - id: error
        kind: measure
        metric: parameter_error
        ask:
          en: Run to the end. What is the relative error of the best solution?
          ru: Досчитайте до конца. Какова относительная ошибка лучшего решения?
      - id: cumulants
        kind: next-step
        step: 2
        ask: {en: Find k₄ and k₅ from the moments., ru: Найдите k₄ и k₅ по моментам.}
        hint: {en: Both are zero for one normal law., ru: У одного нормального закона обе величины равны нулю.}
      - id: by-hand
        kind: next-step
        step: 4
        points: 2
        ask:
          en: Turn the first negative root into a mixture by hand.
          ru: Вручную получите смесь из первого отрицательного корня.
        hint:
          en: "The means solve a² − sa + u = 0, and σ² = 1 + a(2s − m₃/u)/3 − a²."
          ru: "Средние — корни уравнения a² − sa + u = 0, а σ² = 1 + a(2s − m₃/u)/3 − a²."
      - id: sign
        kind: choice
        ask: {en: "Why are only the negative roots u tried?", ru: "Почему проверяются только отрицательные корни u?"}
        options:
          - {en: a positive root would make the sixth moment negative, ru: при положительном корне шестой момент отрицателен}
          - {en: the equation has no positive roots, ru: у уравнения нет положительных корней}
          - {en: the two means lie on either side of the overall mean, ru: средние лежат по разные стороны от общего среднего}
          - {en: k₄ is negative for every mixture, ru: у любой смеси k₄ отрицательно}
        answer: the two means lie on either side of the overall mean
        hint: {en: "u = a₁a₂, and p₁a₁ + p₂a₂ = 0.", ru: "u = a₁a₂, причём p₁a₁ + p₂a₂ = 0."}
      - id: length
        kind: experiment
        points: 3
        ask:
          en: Plot the relative error at n = 20, 40, …, 120. How fast does it fall, and how often is there no solution?
          ru: Постройте график относительной ошибки при n = 20, 40, …, 120. Как быстро она убывает и как часто решения нет?
        rubric:
          en: "1 for the right plot; 1 for a fall no faster than 1/√n, blamed on the high moments; 1 for counting the failed runs and explaining them."
          ru: "1 за верный график; 1 за убывание не быстрее 1/√n и связь со старшими моментами; 1 за подсчёт и объяснение неудачных повторов."
      - id: formulas
        kind: experiment
        points: 2
        ask:
          en: Compare the general method with the symmetric formulas on twin humps. Which is the most exact, and why?
          ru: Сравните общий метод с симметричными формулами на одинаковых горбах. Что точнее всего и почему?
        rubric:
          en: "1 for the three curves; 1 for noting that fewer unknowns need only lower, steadier moments."
          ru: "1 за три кривые; 1 за вывод, что при меньшем числе неизвестных хватает младших, более устойчивых моментов."
      - id: equations
        kind: text
        points: 3
        ask:
          en: Derive the five moment equations, and from them the formula a⁴ = −k₄/2 for twin humps.
          ru: Выведите пять уравнений моментов, а из них — формулу a⁴ = −k₄/2 для одинаковых горбов.
        rubric:
          en: "1: a mixture's moment is the weighted sum. 1: the expansion of (a + σξ)ᵏ with Eξ⁴ = 3. 1: m₄ − 3m₂² = −2a⁴."
          ru: "1: момент смеси — взвешенная сумма. 1: разложение (a + σξ)ᵏ при Eξ⁴ = 3. 1: m₄ − 3m₂² = −2a⁴."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write the equation's coefficients, and the mixture that a root stands for.
          ru: Запрограммируйте коэффициенты уравнения и получение смеси из корня.
  - lab: 5.1
    preset: wrong-formula
    set:
      n: 5000
      shapes: round
      priors: [0.25, 0.75]
      separation: {uniform: [3.5, 4]}
    lock: [n, shapes, priors, separation]
    tasks:
      - id: cure
        kind: goal
        metric: parameter_error
        at_most: 0.25
        solutions: [{method: general}]
        ask:
          en: The error is large in spite of 5,000 rows. Find the false assumption, and do without it.
          ru: Ошибка велика, хотя точек 5000. Найдите неверное допущение и обойдитесь без него.
        hint: {en: "Are the humps equally high?", ru: "Одинакова ли высота горбов?"}
