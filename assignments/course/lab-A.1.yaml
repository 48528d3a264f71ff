# yaml-language-server: $schema=../assignment.schema.json
format: 1
id: lab-A.1
title: {en: The Robbins–Monro algorithm, ru: Алгоритм Роббинса–Монро}
practice: true
labs:
  - lab: A.1
    set:
      alpha: {choose: [0.6, 0.7, 0.8, 0.9]}
      gamma0: {uniform: [0.4, 0.8]}
      noise: {uniform: [1, 3]}
    lock: [noise]
    tasks:
      - id: error
        kind: measure
        metric: error
        step: 100
        ask: {en: "How far is τ from the root after 100 steps?", ru: "Как далеко τ от корня после 100 шагов?"}
      - id: by-hand
        kind: next-step
        step: 3
        points: 2
        ask: {en: Work out the third step by hand., ru: Выполните третий шаг вручную.}
        hint: {en: "γ = γ₀/t^α, and τ moves against the measurement.", ru: "γ = γ₀/t^α, а τ сдвигается против измерения."}
      - id: sums
        kind: choice
        ask: {en: "What goes wrong when α = 1.5?", ru: "Что нарушается при α = 1.5?"}
        options:
          - {en: "Σγ² is infinite, so the noise is never averaged away", ru: "Σγ² бесконечна, и шум не усредняется"}
          - {en: "Σγ is finite, so τ may stop short of the root", ru: "Σγ конечна, и τ может не дойти до корня"}
          - {en: "the steps overshoot, so τ flies off", ru: "шаги перелетают корень, и τ уходит в бесконечность"}
        answer: "Σγ is finite, so τ may stop short of the root"
        hint: {en: Look at the picture of the two sums., ru: Посмотрите на график двух сумм.}
      - id: curve
        kind: experiment
        points: 3
        ask:
          en: Plot the mean squared error against α, and explain why it rises at both ends.
          ru: Постройте зависимость среднего квадрата ошибки от α и объясните, почему он растёт на обоих концах.
        rubric:
          en: "1 for the right plot; 1 for the noise that a small α lets in; 1 for the start that a large α does not forget."
          ru: "1 за верный график; 1 за шум, который пропускает малое α; 1 за начало, которое не забывается при большом α."
      - id: conditions
        kind: text
        points: 3
        ask:
          en: Check the conditions of Theorem A.1 for the linear, the cubic and the fading function.
          ru: Проверьте условия теоремы A.1 для линейной, кубической и затухающей функций.
        rubric:
          en: "1: the linear meets both, with c₁ = c. 1: the cubic has E q² of order τ⁶, so no c₂. 1: the fading has f(τ)/(τ − τ*) → 0 far from the root, so no c₁."
          ru: "1: для линейной верны оба, c₁ = c. 1: у кубической E q² порядка τ⁶, и c₂ нет. 1: у затухающей f(τ)/(τ − τ*) → 0 вдали от корня, и c₁ нет."
  - lab: A.1
    preset: timid
    set:
      n: 300
      slope: {choose: [0.25, 0.5]}
      noise: 0.5
    lock: [n, slope, noise, alpha, start]
    tasks:
      - id: first-step
        kind: goal
        metric: expected_error
        at_most: 0.125
        points: 2
        solutions: [{gamma0: 4}, {gamma0: 2}]
        ask:
          en: With α = 1 both conditions on the sums hold, yet τ hardly moves. Choose a better γ₀.
          ru: При α = 1 оба условия на суммы выполнены, но τ едва движется. Подберите γ₀ получше.
        hint:
          en: "For which γ₀ is τ a running mean, if the slope is c?"
          ru: "При каком γ₀ величина τ — текущее среднее, если наклон равен c?"
