# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-2.2
title: {en: The stop rule, ru: Правило останова}
practice: true
labs:
  - lab: 2.2
    set:
      n: 4000
      epsilon: {uniform: [0.04, 0.1]}
      eta: {choose: [0.01, 0.02, 0.05, 0.1]}
    lock: [n]
    tasks:
      - id: first-streak
        kind: measure
        metric: streak_needed
        step: 0
        ask: {en: What streak does the first rule need?, ru: Какая серия нужна первому правилу?}
      - id: corrections
        kind: measure
        metric: corrections
        ask: {en: "Run to the end. How many corrections are made?", ru: "Досчитайте до конца. Сколько сделано исправлений?"}
      - id: error
        kind: measure
        metric: true_error
        ask:
          en: What is the last rule's true error? Compare it with ε.
          ru: Какова истинная ошибка последнего правила? Сравните её с ε.
      - id: by-hand
        kind: next-step
        event: 1
        points: 2
        ask: {en: Work out by hand the streak that the new rule needs., ru: "Вычислите вручную, какая серия нужна новому правилу."}
        hint:
          en: Find the least m with (1 − ε)ᵐ ≤ η/(ζ(q) k^q).
          ru: Найдите наименьшее m, при котором (1 − ε)ᵐ ≤ η/(ζ(q) k^q).
      - id: meaning
        kind: choice
        ask: {en: What does the stop rule promise?, ru: Что обещает правило останова?}
        options:
          - {en: a run stops with probability at least 1 − η, ru: обучение остановится с вероятностью не меньше 1 − η}
          - {en: "of the runs that stop, at most the share η err more than ε", ru: среди остановившихся запусков ошибка больше ε не более чем у доли η}
          - {en: "of all runs, at most the share η stop on an error over ε", ru: среди всех запусков не более чем доля η остановится с ошибкой больше ε}
          - {en: the last rule's error is never more than ε, ru: ошибка последнего правила никогда не больше ε}
        answer: "of all runs, at most the share η stop on an error over ε"
        hint: {en: Think of the stubborn learner., ru: Вспомните упрямого ученика.}
      - id: promise
        kind: experiment
        points: 3
        ask:
          en: Plot the share of broken promises against η for both learners. Why is the bound nearly tight for one, and so loose for the other?
          ru: Постройте зависимость доли нарушенных обещаний от η для обоих учеников. Почему для одного оценка почти точна, а для другого так груба?
        rubric:
          en: "1 for the plot, with both shares under η; 1: every stubborn rule errs just over ε, the worst case; 1: the other's rules are soon better than ε."
          ru: "1 за график, где обе доли меньше η; 1: ошибка каждого упрямого правила чуть больше ε, это худший случай; 1: правила другого ученика быстро становятся лучше ε."
      - id: proof
        kind: text
        points: 3
        ask:
          en: Prove that a false stop has a probability of at most η. Where does the proof need fresh rows?
          ru: Докажите, что вероятность ложного останова не больше η. Где в доказательстве нужны свежие точки?
        rubric:
          en: "1: a bad rule survives m rows with a chance under (1 − ε)ᵐ. 1: the chances η/(ζ(q) k^q) add up to η. 1: the rows must be independent of the rule and of each other."
          ru: "1: плохое правило выдерживает m точек с вероятностью меньше (1 − ε)ᵐ. 1: вероятности η/(ζ(q) k^q) в сумме дают η. 1: точки не должны зависеть от правила и друг от друга."
  - lab: 2.2
    preset: naive
    set: {n: 10000, epsilon: 0.05, eta: 0.03}
    lock: [n, epsilon, eta, learner]
    tasks:
      - id: no-false-stop
        kind: goal
        metric: broken
        at_most: 0
        points: 2
        solutions: [{schedule: growing}, {schedule: growing, q: 1.01}]
        ask:
          en: This run stops on a bad rule. Keep it from making a false promise, with the same ε and η.
          ru: Это обучение останавливается на плохом правиле. Не меняя ε и η, добейтесь, чтобы ложного обещания не было.
        hint:
          en: Each new rule gets another try at the same streak. If an early rule is lucky even so, try another q.
          ru: Каждое новое правило получает ещё одну попытку выдержать ту же серию. Если везёт одному из первых правил, измените q.
