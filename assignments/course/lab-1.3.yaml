# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-1.3
title: {en: The Bayes rule, ru: Байесовское решающее правило}
practice: true
labs:
  - lab: 1.3
    set:
      separation: {uniform: [1.5, 2.5]}
    tasks:
      - id: risk
        kind: measure
        metric: bayes_risk
        ask: {en: What is the Bayes risk for your two classes?, ru: Чему равен байесовский риск для ваших двух классов?}
      - id: costly
        kind: measure
        metric: true_error
        set: {losses: [[0, 1], [5, 0]]}
        ask:
          en: Missing the second class now costs five times as much. With what probability does the rule err?
          ru: Теперь пропуск второго класса стоит впятеро дороже. С какой вероятностью ошибается правило?
        hint: {en: "With these losses the risk is no longer the probability of error.", ru: "При таких потерях риск уже не равен вероятности ошибки."}
      - id: shape
        kind: choice
        ask:
          en: Two normal classes have the same mean and equal priors, and their covariances are I and 4I. What is the Bayes surface?
          ru: У двух нормальных классов общее среднее и равные вероятности, а ковариации равны I и 4I. Какова байесовская поверхность?
        options:
          - {en: a straight line through the mean, ru: "прямая, проходящая через среднее"}
          - {en: a circle, ru: окружность}
          - {en: a hyperbola, ru: гипербола}
          - {en: "there is none: one class wins everywhere", ru: "её нет: всюду побеждает один класс"}
        answer: a circle
        hint: {en: "Which density is the greater at the mean, and which far away?", ru: "Какая плотность больше в центре, а какая вдали от него?"}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the Bayes risk and the best line's risk against the distance between the means. Where does a line lose most, and why?
          ru: Постройте зависимость байесовского риска и риска лучшей прямой от расстояния между средними. Где прямая проигрывает больше всего и почему?
        rubric:
          en: "1 for the right plot; 1 for noting that both risks fall and the line's is never the lower; 1: with close means only the covariances tell the classes apart, and that takes a curve."
          ru: "1 за верный график; 1 за вывод, что оба риска падают и риск прямой не бывает меньше; 1: при близких средних классы различаются лишь ковариациями, а для этого нужна кривая."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that no rule has a smaller risk than the Bayes rule. Why can your line still lose less on a sample?
          ru: Докажите, что риск любого правила не меньше байесовского. Почему на выборке ваша прямая всё же может потерять меньше?
        rubric:
          en: "1: the risk as an integral of the loss expected at x. 1: the rule makes it least at every x. 1: the mean loss on a sample is random, and only its expectation is the risk."
          ru: "1: риск записан как интеграл ожидаемых потерь в точке x. 1: правило делает их наименьшими в каждой точке. 1: средние потери на выборке случайны, и риску равно лишь их ожидание."
  - lab: 1.3
    preset: one-feature
    set:
      means: {choose: [[0, 1], [0, 2], [-1, 1]]}
      priors: {choose: [[0.3, 0.7], [0.6, 0.4], [0.8, 0.2]]}
      losses: {choose: [[[0, 1], [2, 0]], [[0, 3], [1, 0]]]}
    tasks:
      - id: by-hand
        kind: next-step
        points: 2
        ask:
          en: Find the posterior probabilities at this point, and the loss to be expected from each answer.
          ru: Найдите апостериорные вероятности в этой точке и ожидаемые потери при каждом ответе.
        hint: {en: "Class k is N(aₖ, Aₖ), where Aₖ is the variance.", ru: "Класс k распределён как N(aₖ, Aₖ), где Aₖ — дисперсия."}
  - lab: 1.3
    preset: line
    set:
      means: [[1, 1], [3, 2]]
      covariances:
        choose:
          - [[[2, 1], [1, 1]], [[2, 1], [1, 1]]]
          - [[[3, 0], [0, 0.5]], [[3, 0], [0, 0.5]]]
          - [[[3, -1], [-1, 0.8]], [[3, -1], [-1, 0.8]]]
    lock: [losses]
    tasks:
      - id: draw-level
        kind: goal
        metric: line_excess
        at_most: 0.001
        points: 2
        solutions: [{angle: 0, offset: 2}, {angle: 71.6, offset: 2.055}, {angle: 62.5, offset: 2.254}]
        ask:
          en: These covariances are equal, so a line can draw with the Bayes rule. Bring your line's risk within 0.001 of the best line's.
          ru: Здесь ковариации равны, и прямая может сыграть с байесовским правилом вничью. Добейтесь, чтобы риск вашей прямой превышал риск лучшей не более чем на 0.001.
        hint:
          en: "Its normal is A⁻¹(a₂ − a₁), and it passes midway between the means."
          ru: "Её нормаль равна A⁻¹(a₂ − a₁), и проходит она посередине между средними."
