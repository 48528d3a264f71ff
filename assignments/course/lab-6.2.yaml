# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-6.2
title: {en: Features that keep classes apart, ru: Классификационные критерии выбора признаков}
practice: true
labs:
  - lab: 6.2
    set:
      components: 1
      dimension: 4
      separation: {uniform: [2.5, 4]}
    lock: [dimension, separation]
    tasks:
      - id: distance
        kind: measure
        metric: distance_after
        ask:
          en: Run to the end. What distance B does the one new feature keep?
          ru: Досчитайте до конца. Какое расстояние B сохраняет единственный новый признак?
      - id: by-hand
        kind: next-step
        step: 5
        points: 2
        ask:
          en: Work out B after this step, and the bound on the Bayes risk that it gives.
          ru: Вычислите B после этого шага и границу байесовского риска, которую оно даёт.
        hint:
          en: "With one feature, B = Δ²/(8A) + ½ ln(A/√(A₁A₂)), where A = (A₁ + A₂)/2."
          ru: "Для одного признака B = Δ²/(8A) + ½ ln(A/√(A₁A₂)), где A = (A₁ + A₂)/2."
      - id: equal
        kind: choice
        ask:
          en: If A₁ = A₂ = A, which one direction keeps all of B?
          ru: Какое одно направление сохраняет всё B, если A₁ = A₂ = A?
        options:
          - {en: "Δ", ru: "Δ"}
          - {en: "A⁻¹Δ", ru: "A⁻¹Δ"}
          - {en: "AΔ", ru: "AΔ"}
          - {en: the first eigenvector of A, ru: первый собственный вектор A}
        answer: "A⁻¹Δ"
        hint: {en: "Maximise (t, Δ)²/(tᵀAt).", ru: "Найдите максимум (t, Δ)²/(tᵀAt)."}
      - id: bound
        kind: text
        points: 3
        ask:
          en: Prove that the Bayes risk is at most √(p₁p₂)·exp(−B).
          ru: Докажите, что байесовский риск не превосходит √(p₁p₂)·exp(−B).
        rubric:
          en: "1: R = ∫ min(p₁f₁, p₂f₂). 1: min(α, β) ≤ √(αβ). 1: ∫ √(f₁f₂) = exp(−B) for normal laws."
          ru: "1: R = ∫ min(p₁f₁, p₂f₂). 1: min(α, β) ≤ √(αβ). 1: ∫ √(f₁f₂) = exp(−B) для нормальных законов."
      - id: gradient
        kind: text
        points: 3
        ask: {en: Derive the gradient of B(T)., ru: Выведите градиент B(T).}
        rubric:
          en: "1: dS = dT·ATᵀ + TA·dTᵀ. 1: the gradient of ln|S| is 2S⁻¹TA. 1: the term with Δ, by d(S⁻¹) = −S⁻¹·dS·S⁻¹."
          ru: "1: dS = dT·ATᵀ + TA·dTᵀ. 1: градиент ln|S| равен 2S⁻¹TA. 1: слагаемое с Δ, через d(S⁻¹) = −S⁻¹·dS·S⁻¹."
      - id: rows
        kind: experiment
        points: 3
        ask:
          en: Plot the risk against the number of new features, beside that of as many principal components. Explain the gap.
          ru: Постройте зависимость риска от числа новых признаков и сравните с риском при том же числе главных компонент. Объясните разрыв.
        rubric:
          en: "1 for the plot; 1 for noting that the first components hold noise; 1 for noting that no projection beats the risk in all N features."
          ru: "1 за график; 1 за вывод, что первые компоненты заняты шумом; 1 за то, что никакая проекция не даёт риска меньше, чем все N признаков."
      - id: program
        kind: code
        points: 4
        ask: {en: Write the distance and its gradient., ru: Запрограммируйте расстояние и его градиент.}
  - lab: 6.2
    preset: naive
    set: {iterations: 50}
    lock: [components, restarts, iterations]
    tasks:
      - id: cure
        kind: goal
        metric: distance_after
        at_least: 1.3
        converged: true
        points: 2
        solutions: [{whiten: true}]
        ask:
          en: The ascent stalls on this sample. Make it reach the summit from the same start, in as many iterations.
          ru: На этой выборке подъём застревает. Добейтесь, чтобы он дошёл до вершины из того же начала за то же число итераций.
        hint: {en: Compare the spreads of the three features., ru: Сравните разбросы трёх признаков.}
