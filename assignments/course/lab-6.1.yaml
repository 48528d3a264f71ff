# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-6.1
title: {en: Principal components, ru: Метод главных компонент}
practice: true
labs:
  - lab: 6.1
    set:
      n: {choose: [100, 150, 200]}
      components: 1
    lock: [n]
    tasks:
      - id: kept
        kind: measure
        metric: retained
        ask:
          en: Find the best axis by hand, then make a step. What share of the variance does the first component keep?
          ru: Найдите лучшую ось вручную, затем сделайте шаг. Какую долю дисперсии сохраняет первая компонента?
        hint: {en: "Press l and point, or type “:turn 30”.", ru: "Нажмите l и укажите точку или наберите «:повернуть 30»."}
      - id: by-hand
        kind: next-step
        points: 2
        ask: {en: Find the first component by hand., ru: Найдите первую компоненту вручную.}
        hint:
          en: "Solve λ² − λ·tr A + det A = 0. Then u is along (A₁₂, λ − A₁₁)."
          ru: "Решите уравнение λ² − λ·tr A + det A = 0. Вектор u направлен вдоль (A₁₂, λ − A₁₁)."
      - id: covariance
        kind: choice
        ask:
          en: What is the covariance matrix of the new features y₁, …, yₖ?
          ru: Какова ковариационная матрица новых признаков y₁, …, yₖ?
        options:
          - {en: the unit matrix, ru: единичная}
          - {en: the top left k × k corner of A, ru: левый верхний угол A размера k × k}
          - {en: "diagonal, with λ₁, …, λₖ", ru: "диагональная, с λ₁, …, λₖ"}
          - {en: "diagonal, with √λ₁, …, √λₖ", ru: "диагональная, с √λ₁, …, √λₖ"}
        answer: "diagonal, with λ₁, …, λₖ"
        hint: {en: "The covariance of yᵢ and yⱼ is uᵢᵀAuⱼ.", ru: "Ковариация yᵢ и yⱼ равна uᵢᵀAuⱼ."}
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that no k orthonormal axes keep more variance, or more entropy H, than the first k components.
          ru: Докажите, что никакие k ортонормированных осей не сохраняют больше дисперсии или энтропии H, чем первые k компонент.
        rubric:
          en: "1: the variance is Σ λⱼcⱼ with 0 ≤ cⱼ ≤ 1 and Σ cⱼ = k. 1: the eigenvalues of TATᵀ obey μᵢ ≤ λᵢ. 1: H grows with each μᵢ."
          ru: "1: дисперсия равна Σ λⱼcⱼ, где 0 ≤ cⱼ ≤ 1 и Σ cⱼ = k. 1: для собственных чисел TATᵀ верно μᵢ ≤ λᵢ. 1: H растёт с каждым μᵢ."
      - id: risk
        kind: experiment
        points: 3
        ask:
          en: Plot the Bayes risk against k. Why may a late component lower it more than the first? Describe a sample in which the first component loses the classes.
          ru: Постройте зависимость байесовского риска от k. Почему дальняя компонента может снизить его сильнее, чем первая? Опишите выборку, в которой первая компонента теряет классы.
        rubric:
          en: "1 for the plot; 1 for noting that the method never sees the classes; 1 for classes that differ along an axis of little variance."
          ru: "1 за график; 1 за вывод, что метод не видит классов; 1 за классы, различающиеся вдоль оси с малой дисперсией."
      - id: program
        kind: code
        points: 4
        ask: {en: Write the search for the principal components., ru: Запрограммируйте поиск главных компонент.}
  - lab: 6.1
    preset: units
    lock: [components]
    tasks:
      - id: cure
        kind: goal
        metric: bayes_risk_after
        at_most: 0.05
        points: 2
        solutions: [{scale: standard}]
        ask:
          en: The first component keeps nine tenths of the variance, and loses the classes. Make one component keep them.
          ru: Первая компонента сохраняет девять десятых дисперсии, но теряет классы. Добейтесь, чтобы одна компонента их сохранила.
        hint: {en: "Look at u₁. Why does one feature fill it?", ru: "Посмотрите на u₁. Почему его целиком занял один признак?"}
