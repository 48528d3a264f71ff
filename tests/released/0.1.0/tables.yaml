format: 1
id: tables
title: Tables
practice: true
labs:
  - lab: 4.1
    data: regions.csv
    set: {holdout: 0.3}
    tasks:
      - {id: means, kind: measure, metric: means, ask: Which means?, points: 2}
      - {id: step, kind: next-step, step: 9, ask: Work out step 9.}
      - {id: why, kind: choice, options: [full, pooled], answer: pooled, ask: Which form is linear?}
      - {id: essay, kind: text, ask: Explain., rubric: One point for each reason., points: 4}
  - lab: 5.6
    data: {file: regions.csv, features: [length, mass]}
    tasks:
      - {id: centres, kind: measure, metric: centers, tolerance: 0.05, ask: Which centres?}
  - lab: 4.1
    data: birds.csv
    set: {covariance: pooled}
    tasks:
      - {id: priors, kind: measure, metric: priors, ask: Which priors?}
      - {id: bird-means, kind: measure, metric: means, ask: Which means?}
  - lab: 4.3
    data: {file: regions.csv, features: [length, mass]}
    tasks:
      - {id: series, kind: measure, metric: coefficient_norm, ask: Which norm?}
