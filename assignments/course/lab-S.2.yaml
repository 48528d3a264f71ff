# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-S.2
title: {en: Regression by a collective of classifiers, ru: Восстановление зависимости коллективом}
practice: true
labs:
  - lab: S.2
    set:
      noise: {uniform: [0.3, 0.8]}
      intervals: {choose: [4, 5, 6]}
    lock: [noise]
    tasks:
      - id: error
        kind: measure
        metric: rmse
        ask:
          en: Run to the end. What is the collective's exam RMSE?
          ru: Досчитайте до конца. Какова СКО коллектива на экзамене?
      - id: chances
        kind: next-step
        points: 2
        ask:
          en: Work out the numbers Pᵢ of the Bayes corrector, one for each member.
          ru: Вычислите числа Pᵢ байесовского корректора, по одному на каждого члена коллектива.
        hint:
          en: Pᵢ is the share of interval i among the intervals from i on.
          ru: Pᵢ — доля интервала i среди интервалов начиная с i-го.
      - id: votes
        kind: choice
        ask:
          en: "Four members vote no, yes, no, yes. What does the Bayes corrector answer?"
          ru: "Четыре члена коллектива голосуют: нет, да, нет, да. Что ответит байесовский корректор?"
        options:
          - {en: "(c₂ + c₄)/2", ru: "(c₂ + c₄)/2"}
          - {en: "c₂", ru: "c₂"}
          - {en: "c₃", ru: "c₃"}
          - {en: "c₄", ru: "c₄"}
        answer: "c₂"
        hint: {en: "P(yesᵢ | k) is 0 for i < k, and 1 for i = k.", ru: "P(даᵢ | k) равна 0 при i < k и 1 при i = k."}
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that if no member errs on the training rows, the squared training errors of the Bayes corrector add up to Q.
          ru: Докажите, что если коллектив не ошибается на обучающих точках, то сумма квадратов ошибок байесовского корректора на них равна Q.
        rubric:
          en: "1: intervals before the first yes get no weight. 1: nor do those after it. 1: on a row of Δₖ the first yes is member k's, so the answer is cₖ."
          ru: "1: интервалы до первого «да» получают нулевой вес. 1: интервалы после него — тоже. 1: для точки из Δₖ первым говорит «да» классификатор k, и ответ равен cₖ."
      - id: intervals
        kind: experiment
        points: 3
        ask:
          en: Plot the error against L, beside the rivals. Why does it fall, and why does it stop falling?
          ru: Постройте зависимость ошибки от L рядом с соперниками. Почему она убывает и почему перестаёт убывать?
        rubric:
          en: "1 for the plot; 1 for the error of rounding y to cₖ; 1 for the floor set by the noise and the members' mistakes."
          ru: "1 за график; 1 за ошибку округления y до cₖ; 1 за предел, который ставят шум и ошибки классификаторов."
      - id: stability
        kind: experiment
        points: 2
        ask:
          en: Plot how far the answers move after small changes to the features and to the targets. Is the method stable?
          ru: Постройте график того, насколько сдвигаются ответы при малых изменениях признаков и целевых значений. Устойчив ли метод?
        rubric:
          en: "1 for the plot; 1 for noting that the change shrinks with the disturbance, and that targets also move the cuts."
          ru: "1 за график; 1 за вывод, что сдвиг убывает вместе с возмущением, а целевые значения сдвигают ещё и границы."
  - lab: S.2
    set: {n: 7, intervals: 3, curve: line}
    lock: [n, intervals]
    tasks:
      - id: cuts
        kind: next-step
        step: 2
        points: 2
        ask: {en: Find the best three intervals by hand., ru: Найдите три лучших интервала вручную.}
        hint:
          en: Try the widest gaps first. A cut lies midway between its two neighbours.
          ru: Начните с самых широких промежутков. Граница проходит посередине между соседними значениями.
  - lab: S.2
    preset: hump
    lock: [corrector]
    tasks:
      - id: hump
        kind: goal
        metric: rmse
        at_most: 1.2
        points: 2
        solutions: [{classifier: parzen}]
        ask:
          en: The collective cannot follow this curve. Make it do so.
          ru: Коллектив не может повторить эту кривую. Добейтесь, чтобы смог.
        hint:
          en: "What does the set {x: y ≤ cut} look like here?"
          ru: "Как здесь выглядит множество {x: y ≤ граница}?"
