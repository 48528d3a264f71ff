# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.5
title: {en: Elongated parallel sets, ru: Выделение сильно вытянутых параллельных множеств}
practice: true
labs:
  - lab: 5.5
    set:
      n: 200
      separation: {uniform: [1, 1.8]}
      thickness: {uniform: [0.1, 0.2]}
    lock: [n, separation, thickness]
    tasks:
      - id: risk
        kind: measure
        metric: risk
        ask: {en: "Run to the end. What is the risk?", ru: "Досчитайте до конца. Чему равен риск?"}
        hint: {en: It is near the square of the thickness., ru: Он близок к квадрату толщины.}
      - id: at-an-angle
        kind: measure
        metric: parameter_error
        set: {angle: 20}
        ask:
          en: What parameter error does the run end with when the strips meet at 20°?
          ru: С какой ошибкой параметров заканчивается счёт, если угол между полосами равен 20°?
      - id: normal
        kind: choice
        ask:
          en: The best hyperplane for one group passes through its mean. What is its normal?
          ru: Лучшая для одной группы гиперплоскость проходит через её среднее. Какова её нормаль?
        options:
          - {en: the eigenvector of the least eigenvalue, ru: собственный вектор с наименьшим собственным числом}
          - {en: the eigenvector of the greatest eigenvalue, ru: собственный вектор с наибольшим собственным числом}
          - {en: the direction from the origin to the mean, ru: направление из начала координат в среднее}
          - {en: the axis of the feature that varies least, ru: ось признака с наименьшей дисперсией}
        answer: the eigenvector of the least eigenvalue
        hint: {en: The risk is the variance along the normal., ru: Риск равен дисперсии вдоль нормали.}
      - id: convergence
        kind: experiment
        points: 2
        ask:
          en: Plot the parameter error against the step on logarithmic axes. What is the slope, and why?
          ru: Постройте график ошибки параметров по шагам в логарифмических осях. Каков наклон и почему?
        rubric:
          en: "1 for the plot; 1 for a final slope near −½, as for a mean of t noisy terms."
          ru: "1 за график; 1 за наклон около −½ в конце, как у среднего t зашумлённых слагаемых."
      - id: limits
        kind: experiment
        points: 3
        ask:
          en: Study the effect of the distance between the strips, of their angle, or of their number. Where does the method fail, and why?
          ru: Исследуйте влияние расстояния между полосами, угла между ними или их числа. Где метод отказывает и почему?
        rubric:
          en: "1 for the plot; 1 for where it fails (a gap of a few thicknesses, an angle past about 45°, many strips from a random start); 1 for the reason."
          ru: "1 за график; 1 за границу (зазор в несколько толщин, угол больше примерно 45°, много полос при случайном старте); 1 за причину."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Find the hyperplane with the least mean squared distance from one group, and that least value.
          ru: Найдите гиперплоскость с наименьшим средним квадратом расстояния до точек одной группы и само это значение.
        rubric:
          en: "1: E r² = uᵀAu + ((m, u) + v)². 1: so it passes through m. 1: uᵀAu is a weighted mean of the eigenvalues, so the risk is the least of them."
          ru: "1: E r² = uᵀAu + ((m, u) + v)². 1: поэтому она проходит через m. 1: uᵀAu — взвешенное среднее собственных чисел, и риск равен наименьшему из них."
      - id: program
        kind: code
        points: 4
        ask: {en: Write one step of the rule., ru: Запрограммируйте один шаг правила.}
  - lab: 5.5
    preset: far
    set:
      n: 200
      shift: {uniform: [20, 30]}
      separation: 1.6
    lock: [n, shift, separation, classes, passes]
    tasks:
      - id: cure
        kind: goal
        metric: agreement
        at_least: 0.95
        points: 2
        solutions: [{scale: common, init: parallel, rate: damped}]
        ask:
          en: Far from the origin the obvious choices fail. Make the lines find the strips.
          ru: Вдали от начала координат очевидные решения не работают. Добейтесь, чтобы прямые нашли полосы.
        hint:
          en: "Three things can be changed: the scaling, the start and the step size."
          ru: "Изменить можно три вещи: нормировку, старт и величину шага."
  - lab: 5.5
    preset: naive
    set: {n: 200}
    tasks:
      - id: by-hand
        kind: next-step
        step: 2
        points: 2
        ask: {en: Work out the second step by hand., ru: Выполните второй шаг вручную.}
        hint:
          en: Find both residuals, and move the line with the lesser |r|. At the end divide both u and v by ‖u‖.
          ru: Найдите обе невязки и сдвиньте прямую с меньшим |r|. В конце разделите на ‖u‖ и u, и v.
