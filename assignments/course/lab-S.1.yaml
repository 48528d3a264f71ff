# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-S.1
title: {en: Small samples, ru: Малые выборки}
practice: true
labs:
  - lab: S.1
    set:
      n: {choose: [24, 30, 36]}
      dimension: {choose: [4, 5, 6]}
    lock: [n, dimension]
    tasks:
      - id: full
        kind: measure
        metric: true_error
        set: {covariance: full}
        ask:
          en: Run to the end. What is the true error of the rule with full covariances?
          ru: Досчитайте до конца. Чему равна истинная ошибка правила с полными ковариациями?
      - id: condition
        kind: measure
        metric: condition
        ask:
          en: What is the condition number of the pooled covariance at the end?
          ru: Чему равно в конце число обусловленности общей ковариации?
      - id: singular
        kind: choice
        ask:
          en: There are N features. How many rows does a class need, at the least, for its covariance not to be singular?
          ru: Признаков N. Сколько точек, самое меньшее, нужно классу, чтобы его ковариация не была вырождена?
        options:
          - {en: N, ru: N}
          - {en: N + 1, ru: N + 1}
          - {en: "2N", ru: "2N"}
          - {en: N(N + 1)/2, ru: N(N + 1)/2}
        answer: N + 1
        hint: {en: The deviations from the mean add up to zero., ru: Отклонения от среднего в сумме дают нуль.}
      - id: crossing
        kind: experiment
        points: 3
        ask:
          en: Plot the errors of the six rules against n. Where do the curves cross, and why?
          ru: Постройте зависимость ошибок шести правил от n. Где пересекаются кривые и почему?
        rubric:
          en: "1 for the plot; 1 for the n at which the full form overtakes the pooled one; 1 for weighing a wrong assumption against the errors of estimation."
          ru: "1 за график; 1 за n, при котором полная ковариация обгоняет общую; 1 за сопоставление неверного предположения с ошибками оценивания."
      - id: predictive
        kind: text
        points: 3
        ask:
          en: Derive Student's density as the Bayes estimate of a normal feature. Why does it help on few rows?
          ru: Выведите плотность Стьюдента как байесовскую оценку для нормального признака. Чем она помогает при малом числе точек?
        rubric:
          en: "1: the integral over the mean. 1: that over the deviation, giving n − 2 degrees of freedom. 1: heavy tails allow for a variance that came out too small."
          ru: "1: интеграл по среднему. 1: интеграл по σ, дающий n − 2 степеней свободы. 1: тяжёлые хвосты учитывают, что дисперсия могла оказаться заниженной."
  - lab: S.1
    preset: unseen-value
    set:
      n: {choose: [20, 22, 24]}
      dimension: 30
    lock: [kind, n, dimension, values]
    tasks:
      - id: unseen
        kind: measure
        metric: unseen_values
        ask:
          en: Run to the end. How many pairs of a class and a value are still unseen?
          ru: Досчитайте до конца. Сколько пар «класс — значение» так и не встретилось?
      - id: by-hand
        kind: next-step
        step: 12
        points: 2
        ask:
          en: Work out both estimates of a value's probability by hand.
          ru: Вычислите вручную обе оценки вероятности значения.
        hint:
          en: Count the new row in both m and n. Then take m/n and (m + 1)/(n + v).
          ru: Учтите новую точку и в m, и в n. Затем возьмите m/n и (m + 1)/(n + v).
      - id: veto
        kind: choice
        ask:
          en: A row has one value that a class has never shown. With the estimates m/n, what becomes of its probability in that class?
          ru: У точки есть одно значение, которое у класса ни разу не встречалось. Что станет с её вероятностью в этом классе при оценках m/n?
        options:
          - {en: the other features decide it, ru: её определят остальные признаки}
          - {en: it is divided by n + v, ru: она уменьшится в n + v раз}
          - {en: it is zero, ru: она станет нулевой}
        answer: it is zero
        hint:
          en: The probabilities of independent features multiply.
          ru: Вероятности независимых признаков перемножаются.
      - id: cure
        kind: goal
        metric: exam_error
        at_most: 0.15
        points: 2
        solutions: [{estimate: bayes}]
        ask:
          en: The rule errs more often than a coin. Bring the exam error down to 15% on the same rows.
          ru: Правило ошибается чаще, чем монета. Снизьте ошибку экзамена до 15% на тех же точках.
        hint:
          en: An unseen value should be rare, and not impossible.
          ru: Невстреченное значение должно быть редким, но не невозможным.
