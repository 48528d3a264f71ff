# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.3
title: {en: Recurrent separation of a normal mixture, ru: Рекуррентное разделение смеси нормальных распределений}
practice: true
labs:
  - lab: 5.3
    set:
      classes: {choose: [2, 3, 4]}
      separation: {uniform: [3.5, 4.5]}
    lock: [separation]
    tasks:
      - id: error
        kind: measure
        metric: true_error
        step: 100
        ask: {en: "What is the true error after 100 steps?", ru: "Какова истинная ошибка после 100 шагов?"}
      - id: by-hand
        kind: next-step
        step: 3
        points: 2
        ask:
          en: Work out the third step for the component with the greatest share of the row.
          ru: Выполните вручную третий шаг для компоненты, которой точка принадлежит больше всего.
        hint:
          en: "Update p first; then w = γr/p. The covariance uses d = x − a from the old mean."
          ru: "Сначала пересчитайте p, затем w = γr/p. В ковариацию входит d = x − a от старого среднего."
      - id: trap
        kind: choice
        ask:
          en: Why does the rule as printed throw the weights out of [0, 1]?
          ru: Почему правило из книги выбрасывает веса за пределы [0, 1]?
        options:
          - {en: the step of a weight grows as 1/p, ru: поправка к весу растёт как 1/p}
          - {en: the memberships r do not add up to 1, ru: степени принадлежности r в сумме не дают 1}
          - {en: the sum of the squares of γ is infinite, ru: сумма квадратов γ бесконечна}
          - {en: the covariances lose their symmetry, ru: ковариации теряют симметричность}
        answer: the step of a weight grows as 1/p
        hint: {en: "Write Nᵢ/p(x) in terms of rᵢ and pᵢ.", ru: "Выразите Nᵢ/p(x) через rᵢ и pᵢ."}
      - id: curves
        kind: experiment
        points: 3
        ask:
          en: Plot the error probability against the step for M = 2, 3 and 4. What does it tend to, and how does M matter?
          ru: Постройте зависимость вероятности ошибки от шага при M = 2, 3 и 4. К чему она стремится и как влияет M?
        rubric:
          en: "1 for the three curves; 1 for naming the Bayes risk as the limit, with groups paired at best; 1 for explaining why more components learn more slowly."
          ru: "1 за три кривые; 1 за предел — байесовский риск при наилучшем сопоставлении групп; 1 за объяснение, почему при большем M обучение медленнее."
      - id: updates
        kind: text
        points: 3
        ask:
          en: Derive the updates of the weights, means and covariances from the gradient of E ln p(x).
          ru: Выведите поправки к весам, средним и ковариациям из градиента E ln p(x).
        rubric:
          en: "1: ∂ ln p/∂θ = rᵢ ∂ ln Nᵢ/∂θ. 1: the equations E[rᵢd] = 0, E[rᵢ(ddᵀ − Aᵢ)] = 0 and pᵢ = E rᵢ. 1: the Robbins–Monro step for each; dropping Aᵢ⁻¹ keeps the roots and an ascent direction."
          ru: "1: ∂ ln p/∂θ = rᵢ ∂ ln Nᵢ/∂θ. 1: уравнения E[rᵢd] = 0, E[rᵢ(ddᵀ − Aᵢ)] = 0 и pᵢ = E rᵢ. 1: шаг Роббинса–Монро для каждого; без Aᵢ⁻¹ корни те же, а шаг остаётся направлением подъёма."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write the memberships, and one step of the stepwise rule.
          ru: Запрограммируйте степени принадлежности и один шаг пошагового правила.
  - lab: 5.3
    set:
      n: 200
      shapes: round
      means: [[-3, 0], [3, 0]]
      init: placed
      centers: [[0, 0], [5, 0]]
      decay: {uniform: [1.6, 2]}
    lock: [n, shapes, means, init, centers, classes, rule, passes]
    tasks:
      - id: thaw
        kind: goal
        metric: true_error
        at_most: 0.02
        points: 2
        solutions: [{decay: 0.55}, {decay: 0.6}, {decay: 0.7}]
        ask:
          en: The ellipses freeze near their poor start. Choose steps with which they find the classes.
          ru: Эллипсы застывают возле неудачного начала. Подберите шаги, с которыми они найдут классы.
        hint: {en: "What is Σγ for this α?", ru: "Чему равна Σγ при таком α?"}
