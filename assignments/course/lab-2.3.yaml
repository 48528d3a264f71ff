# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-2.3
title: {en: Modelling on a computer, ru: Моделирование на ЭВМ}
practice: true
labs:
  - lab: 2.3
    set:
      distribution: {choose: [exponential, triangular, cauchy]}
    lock: [n]
    tasks:
      - id: inverse
        kind: next-step
        ask: {en: Turn the first uniform number into x by hand., ru: Вручную получите x из первого равномерного числа.}
        hint: {en: Solve F(x) = u. Angles are in radians., ru: Решите уравнение F(x) = u. Углы измеряются в радианах.}
      - id: fit
        kind: measure
        metric: distance
        ask: {en: "Run to the end. How far is the sample from F?", ru: "Досчитайте до конца. Каково расстояние от выборки до F?"}
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that F⁻¹(u) has the distribution function F, and that Bξ + a has the covariance BBᵀ.
          ru: Докажите, что F⁻¹(u) имеет функцию распределения F, а Bξ + a — ковариацию BBᵀ.
        rubric:
          en: "1: F⁻¹(u) ≤ z exactly when u ≤ F(z). 1: that has the probability F(z). 1: E ξξᵀ = I, so the covariance is BBᵀ."
          ru: "1: F⁻¹(u) ≤ z равносильно u ≤ F(z). 1: вероятность этого равна F(z). 1: E ξξᵀ = I, поэтому ковариация равна BBᵀ."
  - lab: 2.3
    preset: discrete
    set:
      probabilities: {choose: [[0.1, 0.4, 0.2, 0.05, 0.25], [0.3, 0.15, 0.2, 0.25, 0.1], [0.2, 0.1, 0.35, 0.15, 0.2]]}
    tasks:
      - id: discrete
        kind: next-step
        ask: {en: Which value does the first uniform number give?, ru: Какое значение даёт первое равномерное число?}
        hint: {en: The values are numbered from 1., ru: Значения нумеруются с 1.}
  - lab: 2.3
    preset: vector
    set:
      covariance: {choose: [[[4, 1], [1, 1]], [[9, -3], [-3, 2]], [[2, 1], [1, 3]]]}
    tasks:
      - id: vector
        kind: next-step
        points: 2
        ask: {en: "Find B, and make the first vector by hand.", ru: Найдите B и вручную получите первый вектор.}
        hint: {en: "B₁₁ = √A₁₁, B₂₁ = A₂₁/B₁₁, B₂₂ = √(A₂₂ − B₂₁²).", ru: "B₁₁ = √A₁₁, B₂₁ = A₂₁/B₁₁, B₂₂ = √(A₂₂ − B₂₁²)."}
      - id: reach
        kind: choice
        ask:
          en: A normal number is made as a standardised sum of 12 uniform ones. Which bounds can it come close to, but never pass?
          ru: Нормальное число получают как нормированную сумму 12 равномерных. К каким границам оно может подойти, но не может их перейти?
        options: [{en: ±3, ru: ±3}, {en: ±6, ru: ±6}, {en: ±12, ru: ±12}, {en: ±√12, ru: ±√12}]
        answer: ±6
        hint: {en: Let every u be 1., ru: Пусть все u равны 1.}
  - lab: 2.3
    preset: integral
    set:
      n: 2000
      separation: {choose: [1, 2, 3]}
      epsilon: {uniform: [0.002, 0.008]}
    lock: [n, method, separation, rate, eta]
    tasks:
      - id: estimate
        kind: measure
        metric: estimate
        ask:
          en: Run to the end. What is the estimate of the error probability?
          ru: Досчитайте до конца. Какова оценка вероятности ошибки?
      - id: chebyshev
        kind: measure
        metric: chebyshev_length
        ask: {en: How many draws does Chebyshev's inequality ask for?, ru: Сколько точек требует неравенство Чебышёва?}
        hint: {en: "n ≥ σ²/(ηε²), and here σ² = I(1 − I).", ru: "n ≥ σ²/(ηε²), а здесь σ² = I(1 − I)."}
      - id: budget
        kind: goal
        metric: normal_length
        at_least: 1960
        at_most: 2000
        points: 2
        solutions: [{epsilon: 0.0203}, {epsilon: 0.0161}, {epsilon: 0.011}]
        ask:
          en: Set the finest accuracy ε that 2,000 draws give by the central limit theorem.
          ru: Задайте наилучшую точность ε, которую дают 2000 точек по центральной предельной теореме.
        hint: {en: "Solve n = z²σ²/ε² for ε, and round up.", ru: Выразите ε из равенства n = z²σ²/ε² и округлите вверх.}
      - id: misses
        kind: experiment
        points: 3
        ask:
          en: Plot how often each interval misses the integral as n grows. Which would you trust, and when?
          ru: Постройте для обоих интервалов зависимость доли промахов от n. Какому и когда можно доверять?
        rubric:
          en: "1 for the plot; 1: Chebyshev's hardly ever misses, but is wide; 1: the other's share tends to η, and an estimated σ misleads it at small n."
          ru: "1 за график; 1: интервал Чебышёва почти не промахивается, но широк; 1: доля промахов другого стремится к η, а оценённое σ подводит его при малых n."
