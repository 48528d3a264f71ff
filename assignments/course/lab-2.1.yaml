# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-2.1
title: {en: How long a sample is enough, ru: Достаточная длина обучающей выборки}
practice: true
labs:
  - lab: 2.1
    set:
      n: 500
      epsilon: {uniform: [0.04, 0.12]}
      eta: {choose: [0.01, 0.02, 0.05, 0.1]}
      rules: {choose: [50, 100, 200, 500]}
      dimension: {choose: [2, 3, 4, 5]}
    lock: [n, rules, dimension]
    tasks:
      - id: finite
        kind: measure
        metric: finite_length
        ask:
          en: How many rows are enough for your K rules? Work it out, then check it on the screen.
          ru: Сколько точек достаточно для ваших K правил? Вычислите сами, затем сверьтесь с экраном.
        hint: {en: n ≥ ln(2K/η)/(2ε²), ru: n ≥ ln(2K/η)/(2ε²)}
      - id: linear
        kind: measure
        metric: linear_length
        ask: {en: How many rows are enough for all linear rules?, ru: Сколько точек достаточно для всех линейных правил?}
      - id: binary
        kind: measure
        metric: binary_length
        set: {features: binary}
        ask:
          en: How many rows are enough for all linear rules if the features are binary?
          ru: Сколько точек достаточно для всех линейных правил, если признаки двоичные?
      - id: observed
        kind: measure
        metric: deviation
        ask: {en: "Run to the end. What is the greatest deviation?", ru: "Досчитайте до конца. Чему равно наибольшее уклонение?"}
      - id: by-hand
        kind: next-step
        step: 400
        points: 2
        ask: {en: Solve both bounds for ε by hand., ru: Вручную выразите ε из обеих оценок и вычислите его.}
        hint:
          en: "For lines h = N + 1. Take logarithms in 4(2en/h)ʰ·exp(−ε²n/8) = η."
          ru: "Для линейных правил h = N + 1. Прологарифмируйте равенство 4(2en/h)ʰ·exp(−ε²n/8) = η."
      - id: dearest
        kind: choice
        ask:
          en: Take K = 1000 and ε = η = 0.05. Which change asks for the most extra rows?
          ru: Пусть K = 1000 и ε = η = 0.05. Какое изменение потребует больше всего новых точек?
        options:
          - {en: a thousand times more rules, ru: в тысячу раз больше правил}
          - {en: half the ε, ru: вдвое меньшее ε}
          - {en: a hundredth of the η, ru: в сто раз меньшее η}
        answer: half the ε
        hint: {en: Which of the three stand under the logarithm?, ru: Какие из трёх величин стоят под логарифмом?}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the greatest deviation under both bounds as n grows. By what factor is each bound too high, and its n too long?
          ru: Постройте зависимость наибольшего уклонения и обеих оценок от n. Во сколько раз завышена каждая оценка и во сколько — её n?
        rubric:
          en: "1 for the plot, with slopes near −½; 1 for both factors; 1 for squaring them to get the factors in n."
          ru: "1 за график с наклонами около −½; 1 за оба отношения; 1 за то, что для n их надо возвести в квадрат."
      - id: proof
        kind: text
        points: 3
        ask:
          en: From P(|ν − P| > ε) ≤ 2 exp(−2ε²n) for one rule, derive the length for K rules. Show that the best-looking rule is within 2ε of the best.
          ru: Из неравенства P(|ν − P| > ε) ≤ 2 exp(−2ε²n) для одного правила выведите длину для K правил. Покажите, что лучшее на вид правило уступает лучшему не больше 2ε.
        rubric:
          en: "1: the K chances are added. 1: 2K exp(−2ε²n) ≤ η is solved for n. 1: P ≤ ν + ε ≤ ν* + ε ≤ P* + 2ε."
          ru: "1: K вероятностей складываются. 1: неравенство 2K exp(−2ε²n) ≤ η решено относительно n. 1: P ≤ ν + ε ≤ ν* + ε ≤ P* + 2ε."
  - lab: 2.1
    set:
      n: 1000
      rules: {choose: [30, 100, 300]}
    lock: [n, rules, eta]
    tasks:
      - id: budget
        kind: goal
        metric: finite_length
        at_least: 990
        at_most: 1000
        points: 2
        solutions: [{epsilon: 0.0596}, {epsilon: 0.0645}, {epsilon: 0.0686}]
        ask:
          en: You have 1,000 rows. Set the finest accuracy ε that they guarantee for your K rules.
          ru: У вас 1000 точек. Задайте наилучшую точность ε, которую они гарантируют для ваших K правил.
        hint: {en: "Solve the bound for ε, and round up.", ru: Выразите ε из оценки и округлите вверх.}
