# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.4
title: {en: Recurrent search for class centres, ru: Самообучение с поиском центров классов}
practice: true
labs:
  - lab: 5.4
    preset: first-rows
    set:
      classes: {choose: [2, 3]}
      separation: {uniform: [4, 6]}
    lock: [separation]
    tasks:
      - id: risk
        kind: measure
        metric: risk
        ask: {en: "Run to the end. What is the risk?", ru: "Досчитайте до конца. Чему равен риск?"}
      - id: by-hand
        kind: next-step
        step: 5
        points: 2
        ask: {en: Work out the fifth step by hand., ru: Выполните пятый шаг вручную.}
        hint:
          en: Raise the nearest centre's κ before dividing by it.
          ru: Увеличьте κ ближайшего центра, прежде чем делить на него.
      - id: promise
        kind: choice
        ask:
          en: Suppose that the conditions of Theorem 1.3 hold, and that the centres stay at least a fixed distance apart. What follows?
          ru: Пусть условия теоремы 1.3 выполнены, а расстояния между центрами остаются не меньше некоторого положительного числа. Что отсюда следует?
        options:
          - {en: the centres tend to the true means of the classes, ru: центры стремятся к истинным средним классов}
          - {en: the risk falls at every step, ru: риск убывает на каждом шаге}
          - {en: the risk tends to its least value, ru: риск стремится к наименьшему значению}
          - {en: the risk tends to a stationary value, ru: риск стремится к стационарному значению}
        answer: the risk tends to a stationary value
        hint: {en: Look at the preset “A false minimum”., ru: Посмотрите пример «Ложный минимум».}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot ‖τ − τ*‖ against the step for M = 2 and 3. Find its slope on logarithmic axes, and explain it.
          ru: Постройте зависимость ‖τ − τ*‖ от шага при M = 2 и 3. Найдите наклон в логарифмических осях и объясните его.
        rubric:
          en: "1 for both curves; 1 for a slope near −½; 1 for noting that a centre is the mean of about t/M rows."
          ru: "1 за обе кривые; 1 за наклон около −½; 1 за замечание, что центр — среднее примерно t/M точек."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that a boundary is the perpendicular bisector, and that at τ* each centre is its region's mean. Check the conditions of Theorem 1.3.
          ru: Докажите, что граница — серединный перпендикуляр и что в τ* каждый центр равен среднему своей области. Проверьте условия теоремы 1.3.
        rubric:
          en: "1: ‖x‖² cancels. 1: E‖x − τ‖² = E‖x − m‖² + ‖m − τ‖². 1: each loss has L = 2, but normal rows are not bounded, and the steps 1/κ are not one common γ."
          ru: "1: ‖x‖² сокращается. 1: E‖x − τ‖² = E‖x − m‖² + ‖m − τ‖². 1: у каждой функции потерь L = 2, но нормальное распределение не сосредоточено в ограниченной области, а шаги 1/κ — не один общий γ."
      - id: program
        kind: code
        points: 4
        ask: {en: Write one step of the rule., ru: Запрограммируйте один шаг правила.}
  - lab: 5.4
    set:
      classes: 2
      shapes: different
      separation: {uniform: [2, 3]}
    lock: [classes, shapes, separation]
    tasks:
      - id: shift
        kind: measure
        metric: optimum_shift
        step: 0
        ask:
          en: These classes overlap, and their covariances differ. How far does τ* lie from the true means?
          ru: Эти классы перекрываются, и ковариации у них разные. Как далеко τ* от истинных средних?
  - lab: 5.4
    preset: stuck
    set: {init: placed}
    lock: [init, classes, passes]
    tasks:
      - id: escape
        kind: goal
        metric: centre_error
        at_most: 0.7
        points: 2
        solutions: [{centers: [[-6, 0], [4, 2], [4, -2]]}]
        ask:
          en: The rule is caught in a false minimum. Place starting centres from which it reaches τ*.
          ru: Правило застряло в ложном минимуме. Расставьте начальные центры, с которых оно придёт к τ*.
        hint:
          en: No centre ever crosses the empty space between the groups.
          ru: Ни один центр не переходит пустое пространство между группами.
