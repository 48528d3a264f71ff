# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-4.3
title: {en: Expansion in basis functions, ru: Разложение плотности по базисным функциям}
practice: true
labs:
  - lab: 4.3
    set:
      n: {choose: [300, 400, 500]}
      separation: {uniform: [2.5, 3.5]}
      terms: {choose: [4, 5]}
    lock: [n, separation]
    tasks:
      - id: squared
        kind: measure
        metric: squared_error
        ask:
          en: Run to the end. What is the squared error of the estimate?
          ru: Досчитайте до конца. Чему равна квадратичная ошибка оценки?
      - id: cut-off
        kind: measure
        metric: truncation_error
        set: {terms: 3}
        ask:
          en: With 3 terms, what squared error would be left on an endless sample?
          ru: Какая квадратичная ошибка осталась бы при 3 членах ряда на бесконечной выборке?
        hint: {en: It is the cut-off error., ru: Это ошибка обрыва.}
      - id: by-hand
        kind: next-step
        step: 3
        points: 2
        ask: {en: Take the third row into the coefficients by hand., ru: Учтите вручную третью точку в коэффициентах.}
        hint:
          en: ψ₀ = π^(−1/4)·exp(−x²/2), ψ₁ = √2·x·ψ₀, and so on by the recurrence. Then c ← c + (ψ − c)/3.
          ru: ψ₀ = π^(−1/4)·exp(−x²/2), ψ₁ = √2·x·ψ₀ и далее по рекуррентному соотношению. Затем c ← c + (ψ − c)/3.
      - id: symmetric
        kind: choice
        ask:
          en: The density is symmetric about the origin. Which coefficients must tend to zero?
          ru: Плотность симметрична относительно нуля. Какие коэффициенты обязаны стремиться к нулю?
        options:
          - {en: those with even j, ru: с чётными j}
          - {en: all but the first, ru: "все, кроме первого"}
          - {en: none of them, ru: никакие}
          - {en: those with odd j, ru: с нечётными j}
        answer: those with odd j
        hint:
          en: The limit is the mean of ψⱼ(x). Look at the picture of the basis functions.
          ru: Предел равен среднему ψⱼ(x). Посмотрите на рисунок базисных функций.
      - id: against-n
        kind: experiment
        points: 2
        ask:
          en: Plot the squared error against n. Where does it stop falling, and why?
          ru: Постройте зависимость квадратичной ошибки от n. Где она перестаёт убывать и почему?
        rubric:
          en: "1 for the plot with its fall as 1/n; 1 for naming the floor as the cut-off error."
          ru: "1 за график с убыванием как 1/n; 1 за вывод, что нижний предел — ошибка обрыва."
      - id: against-terms
        kind: experiment
        points: 3
        ask:
          en: Plot the squared error against the number of terms for a short and a long sample. Explain the minima.
          ru: Постройте зависимость квадратичной ошибки от числа членов для короткой и длинной выборки. Объясните минимумы.
        rubric:
          en: "1 for the plot; 1 for the cut-off error against each term's variance; 1 for the best number growing with n."
          ru: "1 за график; 1 за противопоставление ошибки обрыва и дисперсии каждого члена; 1 за рост лучшего числа членов с n."
      - id: convergence
        kind: text
        points: 3
        ask:
          en: Prove by Theorem A.1 that the coefficients converge, and find their limits.
          ru: Докажите по теореме A.1, что коэффициенты сходятся, и найдите их пределы.
        rubric:
          en: "1: γ = 1/t meets both conditions. 1: the mean update is c − Eψ, so the limit is Eψ. 1: ψ is bounded, which bounds the update's mean square."
          ru: "1: γ = 1/t отвечает обоим условиям. 1: средняя поправка равна c − Eψ, так что предел — Eψ. 1: ψ ограничена, что даёт оценку среднего квадрата поправки."
      - id: products
        kind: text
        ask:
          en: Prove that the products ψᵢ(x₁)ψⱼ(x₂) are orthonormal on the plane.
          ru: Докажите, что произведения ψᵢ(x₁)ψⱼ(x₂) ортонормированы на плоскости.
        rubric:
          en: "1 for splitting the double integral into two factors, each of them 0 or 1."
          ru: "1 за разложение двойного интеграла на два множителя, каждый из которых равен 0 или 1."
      - id: program
        kind: code
        points: 4
        ask:
          en: Write Hermite's functions and the update of the coefficients.
          ru: Запрограммируйте функции Эрмита и пересчёт коэффициентов.
  - lab: 4.3
    preset: far
    set:
      n: 800
      covariances: [[[0.5]], [[0.5]]]
    lock: [scale, n]
    tasks:
      - id: reach
        kind: goal
        metric: squared_error
        at_most: 0.008
        points: 2
        solutions: [{terms: 35}, {terms: 28}]
        ask:
          en: The series cannot reach these rows. Bring the squared error down to 0.008 without rescaling them.
          ru: Ряд не дотягивается до этих точек. Снизьте квадратичную ошибку до 0.008, не меняя их масштаба.
        hint:
          en: The first k functions live within about |x| < √(2k) + 1.
          ru: Первые k функций сосредоточены примерно в области |x| < √(2k) + 1.
