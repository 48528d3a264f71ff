# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.6
title: {en: ISODATA, ru: Алгоритм «ИЗОДЕЙТА»}
practice: true
labs:
  - lab: 5.6
    preset: first-rows
    set:
      classes: {choose: [3, 4]}
      separation: {uniform: [3.5, 4.5]}
    lock: [separation]
    tasks:
      - id: iterations
        kind: measure
        metric: iterations
        ask: {en: "How many iterations do the groups take to settle?", ru: "За сколько итераций группы устанавливаются?"}
      - id: assign
        kind: next-step
        step: 3
        ask:
          en: In the second assignment, find this row's group and its squared distance to that centre.
          ru: Найдите при втором распределении группу этой точки и квадрат её расстояния до центра группы.
      - id: move
        kind: next-step
        step: 2
        points: 2
        ask:
          en: Move this group's centre by hand. By how much does that lower the risk, while no row changes its group?
          ru: Сдвиньте центр этой группы вручную. На сколько это уменьшает риск, пока точки не меняют групп?
        hint:
          en: "Σ‖x − τ‖² = Σ‖x − m‖² + nᵢ‖m − τ‖², and the risk divides by n."
          ru: "Σ‖x − τ‖² = Σ‖x − m‖² + nᵢ‖m − τ‖², а в риске сумма делится на n."
      - id: choosing
        kind: choice
        ask: {en: "Why can M not be chosen by the least risk?", ru: "Почему нельзя выбрать M по наименьшему риску?"}
        options:
          - {en: finding the risk needs the true classes of the rows, ru: для вычисления риска нужны истинные классы точек}
          - {en: more centres always allow a lower risk, ru: "чем больше центров, тем меньший риск достижим"}
          - {en: the risk is least when M = 1, ru: риск наименьший при M = 1}
        answer: more centres always allow a lower risk
        hint: {en: "What is the least risk when M = n?", ru: "Каков наименьший риск при M = n?"}
      - id: settling
        kind: experiment
        points: 3
        ask:
          en: Plot the iterations to settle against M for both kinds of start, and explain the difference.
          ru: Постройте зависимость числа итераций от M при обоих видах начала и объясните разницу.
        rubric:
          en: "1 for the right plot; 1 for noting that iterations grow with M; 1 for noting that first rows often put two centres in one class."
          ru: "1 за верный график; 1 за вывод, что с ростом M итераций больше; 1 за замечание, что на первых точках два центра часто попадают в один класс."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Describe the boundaries for M = 3 and 4. Show how to find all the means in one pass. Prove that the risk never rises.
          ru: Опишите границы при M = 3 и 4. Покажите, как найти все средние за один проход. Докажите, что риск не растёт.
        rubric:
          en: "1: pieces of perpendicular bisectors, meeting in threes. 1: a sum and a count for each group. 1: each step minimises the risk with the other part held still."
          ru: "1: куски серединных перпендикуляров, сходящиеся по три. 1: сумма и счётчик для каждой группы. 1: каждый шаг минимизирует риск при неизменной другой части."
      - id: program
        kind: code
        points: 4
        ask: {en: "Write the two steps: assign and move.", ru: "Запрограммируйте оба шага: распределение и сдвиг."}
  - lab: 5.6
    preset: split
    set:
      n: 300
      true_classes: {choose: [3, 4, 5]}
      separation: 8
      drop_below: 0.3
      merge_below: 12
      split_above: 200
    lock: [n, true_classes, separation, classes, init, centers, adapt, max_steps]
    tasks:
      - id: thresholds
        kind: goal
        metric: agreement
        at_least: 0.97
        converged: true
        points: 3
        solutions: [{drop_below: 0.03, merge_below: 4, split_above: 3}]
        ask:
          en: Starting from two centres, tune the three thresholds until the groups are the true classes.
          ru: Начиная с двух центров, подберите три порога так, чтобы группы совпали с истинными классами.
        hint:
          en: A class has unit variances, and holds a third to a fifth of the rows. Neighbours are 8 apart.
          ru: Дисперсии класса равны 1, и в нём от пятой части до трети точек. Расстояние между соседями равно 8.
