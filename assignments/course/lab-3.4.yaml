# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-3.4
title: {en: Committees, ru: Комитеты}
practice: true
labs:
  - lab: 3.4
    set:
      n: 100
      order: {choose: [5, 7, 9]}
      beta: {choose: [0.5, 1, 1.5]}
    lock: [n]
    tasks:
      - id: count
        kind: measure
        metric: corrections
        ask: {en: "Run to the end. How many corrections are made?", ru: "Досчитайте до конца. Сколько сделано исправлений?"}
      - id: by-hand
        kind: next-step
        event: 2
        points: 2
        ask: {en: Correct this member by hand., ru: Выполните это исправление вручную.}
        hint: {en: "It is the rule of lab 3.2, with the member's own κ.", ru: "Это правило работы 3.2 с собственным κ этого члена."}
      - id: how-many
        kind: choice
        ask:
          en: A majority committee has seven members, and only two of them are right on a row. Which members are corrected?
          ru: В комитете большинства семь членов, и на некоторой точке правы только два. Какие члены исправляются?
        options:
          - {en: the two nearest wrong ones, ru: два ближайших из ошибшихся}
          - {en: the four nearest wrong ones, ru: четыре ближайших из ошибшихся}
          - {en: the two farthest wrong ones, ru: два самых далёких из ошибшихся}
          - {en: all five wrong ones, ru: все пять ошибшихся}
        answer: the two nearest wrong ones
        hint: {en: The rule changes as little as will turn the vote., ru: "Правило меняет ровно столько, сколько нужно для другого исхода."}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the share of successful runs against the order. Three members would do, so why do more of them help?
          ru: Постройте зависимость доли успешных запусков от порядка. Хватило бы трёх членов — почему же помогают лишние?
        rubric:
          en: "1 for the plot with both kinds of committee; 1: the committee's φ is not concave, so a committee that exists may not be found; 1: spare members stand in for those that are stuck far from the mistakes."
          ru: "1 за график с обоими видами комитета; 1: φ комитета не вогнута, и существующий комитет может не найтись; 1: запасные члены заменяют тех, что застряли вдали от ошибок."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Both classes are bounded, and the second lies a positive distance from the convex hull of the first. Prove that a unanimity committee parts them.
          ru: Оба класса ограничены, и второй удалён на положительное расстояние от выпуклой оболочки первого. Докажите, что их разделяет комитет единогласия.
        rubric:
          en: "1: a hyperplane parts each point of the second class from the hull. 1: it cuts off a whole ball of a fixed radius. 1: finitely many balls cover a bounded set, and their hyperplanes make the committee."
          ru: "1: каждая точка второго класса отделяется от оболочки гиперплоскостью. 1: та отсекает целый шар фиксированного радиуса. 1: ограниченное множество покрывается конечным числом шаров, и их гиперплоскости образуют комитет."
      - id: program
        kind: code
        points: 4
        ask: {en: Write one step of a committee's training., ru: Запрограммируйте один шаг обучения комитета.}
  - lab: 3.4
    preset: too-few
    set: {passes: 8, gap: 0.5}
    lock: [basis, stop]
    tasks:
      - id: enclose
        kind: goal
        metric: train_error
        at_most: 0
        converged: true
        points: 2
        solutions:
          - {committee: unanimity, order: 9, passes: 50}
          - {committee: unanimity, order: 15, passes: 50}
          - {committee: unanimity, order: 25, passes: 50}
        ask:
          en: Find a committee of straight lines that encloses the triangle without a mistake.
          ru: Найдите комитет из прямых, который окружает треугольник без единой ошибки.
        hint: {en: The first class is convex. Spare members help too., ru: Первый класс выпуклый. Помогают и запасные члены.}
  - lab: 3.4
    set: {n: 100, shape: disc, order: 1, passes: 8}
    lock: [order, stop]
    tasks:
      - id: bend
        kind: goal
        metric: train_error
        at_most: 0
        converged: true
        solutions: [{basis: quadratic, passes: 100}]
        ask:
          en: Part the disc from all that is around it with a single member.
          ru: Отделите круг от всего, что вокруг, одним-единственным членом.
        hint: {en: In which features is a circle's equation linear?, ru: По каким признакам уравнение окружности линейно?}
