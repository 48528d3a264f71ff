# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-5.2
title: {en: Local optimisation, ru: Метод локальной оптимизации}
practice: true
labs:
  - lab: 5.2
    set:
      n: 60
      classes: {choose: [2, 3]}
      separation: {uniform: [3, 4]}
      init: first
    lock: [n, separation]
    tasks:
      - id: value
        kind: measure
        metric: criterion
        ask: {en: "Run to the end. What is the criterion?", ru: "Досчитайте до конца. Чему равен критерий?"}
      - id: other-distance
        kind: measure
        metric: silhouette
        set: {distance: manhattan}
        ask:
          en: What silhouette does the run end with under the Manhattan distance?
          ru: С каким силуэтом заканчивается счёт при манхэттенском расстоянии?
      - id: as-printed
        kind: measure
        metric: sizes
        set: {criterion: within}
        ask:
          en: With the book's criterion “within”, what sizes do the groups end with?
          ru: Какими получаются размеры групп с книжным критерием «внутри»?
      - id: by-hand
        kind: next-step
        step: 8
        points: 2
        ask: {en: Place the next row by hand., ru: "Определите вручную, в какую группу войдёт очередная точка."}
        hint:
          en: "Only one term of J changes: Wᵢ/nᵢ becomes (Wᵢ + sᵢ)/(nᵢ + 1), with sᵢ the sum of distances from x."
          ru: "В J меняется одно слагаемое: Wᵢ/nᵢ заменяется на (Wᵢ + sᵢ)/(nᵢ + 1), где sᵢ — сумма расстояний от x."
      - id: lone-rows
        kind: choice
        ask:
          en: Why does the criterion “within” leave groups of a single row?
          ru: Почему критерий «внутри» оставляет группы из одной точки?
        options:
          - {en: such rows lie too far from all the others to join them, ru: "такие точки слишком далеки от остальных, чтобы к ним примкнуть"}
          - {en: the sweeps end before those groups are reached, ru: "обходы кончаются раньше, чем дойдут до этих групп"}
          - {en: "such a group adds 0, yet weighs as much as any", ru: "такая группа даёт 0, а весит как любая другая"}
          - {en: a founder is never allowed to move, ru: основателя группы переносить нельзя}
        answer: "such a group adds 0, yet weighs as much as any"
        hint: {en: What does a second row do to that group's mean distance?, ru: Как вторая точка изменит среднее расстояние в такой группе?}
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that the sweeps end. Which sums make trying a move cost O(M), and making one O(n)?
          ru: Докажите, что обходы заканчиваются. Какие суммы позволяют пробовать перенос за O(M), а выполнять за O(n)?
        rubric:
          en: "1: each move strictly improves J, and partitions are finitely many. 1: the sums from each row to each group give the new J. 1: a move changes two sums of each row."
          ru: "1: каждый перенос строго улучшает J, а разбиений конечное число. 1: суммы от каждой точки до каждой группы дают новое J. 1: перенос меняет у каждой точки две суммы."
      - id: program
        kind: code
        points: 4
        ask: {en: Write the choice of a group for one row., ru: Запрограммируйте выбор группы для одной точки.}
  - lab: 5.2
    preset: how-many
    set:
      n: 80
      true_classes: {choose: [3, 4]}
      separation: 8
    lock: [n, true_classes, separation]
    tasks:
      - id: how-many
        kind: experiment
        points: 3
        ask:
          en: Plot the criterion and the silhouette for M = 2…5, on mixtures of three and of four. Which can choose M, and why?
          ru: Постройте графики критерия и силуэта при M = 2…5 на смесях трёх и четырёх классов. По какой кривой можно выбрать M и почему?
        rubric:
          en: "1 for the plot; 1 for noting that the criterion falls with every added group; 1 for the silhouette's peak at the true number, with the reason."
          ru: "1 за график; 1 за вывод, что критерий падает с каждой новой группой; 1 за максимум силуэта при истинном числе классов и его объяснение."
  - lab: 5.2
    set:
      n: 60
      means: [[15, 3], [15, 6]]
      covariances: [[[16, 3.2], [3.2, 0.66]], [[16, 6.4], [6.4, 2.58]]]
    lock: [n, classes, criterion, init, shuffle, max_sweeps]
    tasks:
      - id: rays
        kind: goal
        metric: agreement
        at_least: 0.85
        points: 2
        solutions: [{distance: correlation}]
        ask:
          en: The Euclidean distance cuts these classes across. Find one that parts them.
          ru: Евклидово расстояние режет эти классы поперёк. Найдите такое, которое их разделяет.
        hint: {en: "Seen from the origin, what do the rows of a class share?", ru: "Что общего у точек одного класса, если смотреть из начала координат?"}
