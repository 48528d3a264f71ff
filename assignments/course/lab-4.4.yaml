# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-4.4
title: {en: Approximating the Bayes rule directly, ru: Непосредственная аппроксимация байесовского правила}
practice: true
labs:
  - lab: 4.4
    set:
      n: 1000
      separation: {uniform: [2, 3]}
    lock: [n, separation]
    tasks:
      - id: error
        kind: measure
        metric: true_error
        ask:
          en: Run to the end. What is the rule's true error?
          ru: Досчитайте до конца. Чему равна истинная ошибка правила?
      - id: identity
        kind: measure
        metric: probability_error
        set: {link: identity}
        ask:
          en: What is the error of d at the end with the identity link?
          ru: Чему равна в конце ошибка d при тождественной связи?
      - id: by-hand
        kind: next-step
        step: 3
        points: 2
        ask: {en: Work out the third step by hand., ru: Выполните третий шаг вручную.}
        hint:
          en: Find d = f((τ, ψ)) first. Then τ ← τ + γ(y − d)ψ.
          ru: Сначала найдите d = f((τ, ψ)). Затем τ ← τ + γ(y − d)ψ.
      - id: harmonic
        kind: choice
        ask:
          en: Why does the step γ = 1/t leave the rule far from the Bayes rule after 2,000 rows?
          ru: Почему при шаге γ = 1/t правило и после 2000 точек далеко от байесовского?
        options:
          - {en: "Σγ² diverges, so the noise never dies out", ru: "Σγ² расходится, и шум не затухает"}
          - {en: "Σγ diverges, but too slowly", ru: "Σγ расходится, но слишком медленно"}
          - {en: "Σγ converges, so τ can travel only so far", ru: "Σγ сходится, и путь τ ограничен"}
          - {en: τ tends to another limit, ru: τ стремится к другому пределу}
        answer: Σγ diverges, but too slowly
        hint: {en: "Add up the first 2,000 steps.", ru: Сложите первые 2000 шагов.}
      - id: against-n
        kind: experiment
        points: 3
        ask:
          en: Plot the excess error against n for both links, and explain the difference.
          ru: Постройте зависимость избытка ошибки от n для обеих функций связи и объясните различие.
        rubric:
          en: "1 for both curves; 1 for tying the slow fall to the jitter of τ; 1 for noting that only the logistic link can express the true d."
          ru: "1 за обе кривые; 1 за связь медленного убывания с дрожанием τ; 1 за вывод, что истинную d может выразить только логистическая связь."
      - id: convergence
        kind: text
        points: 3
        ask:
          en: Prove by Theorem A.1 that τ converges with the identity link. To what?
          ru: Докажите по теореме A.1, что при тождественной связи τ сходится. К чему?
        rubric:
          en: "1: E(y | x) = d(x), so the mean update is R(τ − τ*), with τ* the best in mean square. 1: R is positive definite and ψ bounded. 1: both conditions on γ for the power 0.6."
          ru: "1: E(y | x) = d(x), поэтому средняя поправка равна R(τ − τ*), где τ* — лучший в среднем квадратичном. 1: R положительно определена, а ψ ограничена. 1: оба условия на γ для степени 0.6."
      - id: quadratic
        kind: text
        points: 2
        ask:
          en: Show that for two normal laws d is the logistic of a quadratic.
          ru: Покажите, что для двух нормальных законов d — логистическая функция от квадратичной.
        rubric:
          en: "1: by Bayes' formula d = 1/(1 + exp(−L)), with L the log of the odds. 1: L is a difference of two quadratics."
          ru: "1: по формуле Байеса d = 1/(1 + exp(−L)), где L — логарифм отношения апостериорных вероятностей. 1: L — разность двух квадратичных функций."
      - id: program
        kind: code
        points: 4
        ask: {en: Write the basis and one step of the rule., ru: Запрограммируйте базис и один шаг правила.}
  - lab: 4.4
    set:
      rate: harmonic
      means: [[1.5, 0], [-1.5, 0]]
      covariances: [[[0.5, 0], [0, 2]], [[2, 0.5], [0.5, 1]]]
    lock: [rate, link, degree, passes, n]
    tasks:
      - id: thaw
        kind: goal
        metric: probability_error
        at_most: 0.2
        points: 2
        solutions: [{gamma0: 25}, {gamma0: 15}, {gamma0: 40}]
        ask:
          en: With the step γ₀/t, τ freezes early. Keep that form of step, and bring the error of d down to 0.2.
          ru: При шаге γ₀/t вектор τ рано застывает. Сохранив этот вид шага, снизьте ошибку d до 0.2.
        hint:
          en: The distance to the goal shrinks as t^(−λγ₀), and λ is small.
          ru: Расстояние до цели убывает как t^(−λγ₀), а λ мало.
