# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-4.2
title: {en: Parzen estimates, ru: Парзеновские оценки плотности}
practice: true
labs:
  - lab: 4.2
    set:
      n: {choose: [100, 150, 200]}
      separation: {uniform: [1.5, 2]}
      h: {choose: [0.3, 0.4, 0.5]}
    lock: [n, separation]
    tasks:
      - id: squared
        kind: measure
        metric: squared_error
        ask:
          en: Run to the end. What is the squared error of the estimate?
          ru: Досчитайте до конца. Чему равна квадратичная ошибка оценки?
      - id: spikes
        kind: measure
        metric: true_error
        set: {h: 0.01}
        ask:
          en: With h = 0.01 the training error is small. What is the true error?
          ru: При h = 0.01 ошибка обучения мала. Чему равна истинная ошибка?
      - id: by-hand
        kind: next-step
        step: 5
        points: 2
        ask:
          en: Work out the estimate at the newest row by hand.
          ru: Вычислите вручную оценку в последней полученной точке.
        hint:
          en: Average K((x − xᵢ)/h)/h over the rows, x itself included. K(y) = exp(−y²/2)/√(2π).
          ru: Усредните K((x − xᵢ)/h)/h по всем точкам, считая и саму x. K(y) = exp(−y²/2)/√(2π).
      - id: consistent
        kind: choice
        ask:
          en: With one feature, which width makes the estimate consistent?
          ru: При какой ширине оценка с одним признаком состоятельна?
        options:
          - {en: h = 1/√n, ru: h = 1/√n}
          - {en: h = 1/n, ru: h = 1/n}
          - {en: h = 0.01, ru: h = 0.01}
          - {en: h = 1/n², ru: h = 1/n²}
        answer: h = 1/√n
        hint:
          en: The bias needs h → 0, and the variance nh → ∞.
          ru: Для смещения нужно h → 0, а для дисперсии — nh → ∞.
      - id: against-h
        kind: experiment
        points: 3
        ask:
          en: Plot the squared error against h for two lengths n. Explain the shape, and how the best h moves.
          ru: Постройте зависимость квадратичной ошибки от h при двух длинах n. Объясните её вид и сдвиг лучшей h.
        rubric:
          en: "1 for the plot; 1 for variance on the left and bias on the right; 1 for the best h falling, about as n^(−1/5)."
          ru: "1 за график; 1 за дисперсию слева и смещение справа; 1 за убывание лучшей h примерно как n^(−1/5)."
      - id: against-n
        kind: experiment
        points: 2
        ask:
          en: Plot the true error against n beside the Bayes risk. Why does it come close while the densities are still rough?
          ru: Постройте зависимость истинной ошибки от n рядом с байесовским риском. Почему они сближаются, пока плотности ещё грубы?
        rubric:
          en: "1 for the plot; 1 for noting that only the crossing of the curves matters, and little is lost near it."
          ru: "1 за график; 1 за вывод, что важно лишь пересечение кривых, а вблизи него потери малы."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that the estimate is consistent if h → 0 and nhᴺ → ∞.
          ru: Докажите, что оценка состоятельна, если h → 0 и nhᴺ → ∞.
        rubric:
          en: "1: the error splits into bias and variance. 1: Ep̂ = ∫K(y)p(x − hy)dy → p(x). 1: the variance is at most const/(nhᴺ)."
          ru: "1: ошибка разложена на смещение и дисперсию. 1: Ep̂ = ∫K(y)p(x − hy)dy → p(x). 1: дисперсия не больше const/(nhᴺ)."
      - id: program
        kind: code
        points: 4
        ask: {en: Write the estimate with Gauss's kernel., ru: Запрограммируйте оценку с ядром Гаусса.}
  - lab: 4.2
    preset: wide
    set:
      n: 800
      means: [[-2], [2]]
      covariances: [[[0.3]], [[0.6]]]
      priors: [0.5, 0.5]
      h: {choose: [1.5, 2, 2.5]}
    lock: [kernel, n]
    tasks:
      - id: humps
        kind: goal
        metric: squared_error
        at_most: 0.01
        points: 2
        solutions: [{h: 0.2}, {h: 0.25}, {h: 0.15}]
        ask:
          en: The bumps melt two humps into one. Bring the squared error down to 0.01.
          ru: Колокола сливают два горба в один. Снизьте квадратичную ошибку до 0.01.
        hint:
          en: The bumps must be narrower than the humps, but not so narrow that single rows show.
          ru: Колокола должны быть уже горбов, но не настолько, чтобы проступили отдельные точки.
