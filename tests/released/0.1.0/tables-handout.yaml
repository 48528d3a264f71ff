format: 1
id: tables
title:
  en: Tables
practice: true
published: true
labs:
- lab: '4.1'
  set:
    holdout: '0.3'
  tasks:
  - id: means
    ask:
      en: Which means?
    points: 2.0
    kind: measure
    metric: means
  - id: step
    ask:
      en: Work out step 9.
    kind: next-step
    step: 9
  - id: why
    ask:
      en: Which form is linear?
    kind: choice
    options:
    - en: full
    - en: pooled
    digest: 2f479659cb85830e
  - id: essay
    ask:
      en: Explain.
    points: 4.0
    kind: text
  data:
    file: regions.csv
    packed: 
      eJy9k02OEzEQRu/idafV/rezY8EJEKtRFIXEEyJ1MpBORkKIu/M9B0YcYMSiSq7y98p22f5pnk9zM2tzbcfTy2UZ98urGcxz293u17aY9ZNZdudvc9ueDsrP7XK8fdXgvFsWsxnM/mW+ny/onuw4DU7mZUEWZUmWZUVWZXbCobRILVqL2KK2yC16C2AhHITrtSEchINwEA7CQTgIB+EhPITv24HwEB7CQ3gID+EhAkSACBChnwAiQASIABEgAkSEiBARIkLEfmiICBEhIkSESCI2g5qU3LCaxuiHaSx5sGMOGnmnUUjM9KH1DG3W1BSGlRIa1W7kewmX8an+43OXUiAl3UWxci5yIzhbcU7OS1FQZFIlyLn6VxutXKi6Q+0iQtkxJlCctudYTgSzueiOJUmjU+Q9kdOVE+mkaQx9lJgscjGSU+1qNdDZVcIrTJCFSR+Vq0k1rFPD1Lui5+NZQnBh3/UhV4lK/QJTxlR4XvRUTXWMM+mametTyBVowTrWrhYotWUvap4SMfBeQ8922isOGcc2yqNG5aSVKLOpPJYK7DihdqXjd43lnFmjHtp+WFaiL5bGRQqn3j1Qrdvbp+fDxNQrkytdElUuUmDqTcwKM0tMnlujXrIb/cl596XNb1/a/Elsr+37/XRtB7O+Xe9NX3fWH3588Q+fpPr4mQ/9Q3H/n+9oq//gpvc1deJ4em2X7VuXLvd5Hsyh7U/n3fwIf/0GE5kZwA==
- lab: '5.6'
  tasks:
  - id: centres
    ask:
      en: Which centres?
    kind: measure
    metric: centers
    tolerance: 0.05
  data:
    file: regions.csv
    packed: 
      eJy9UkluGzEQ/AvPFMF90c2HvMDwSRCMiUwpA1BjRGMZCIL8PVU9iZEHGDlMoZfq6mX4U53n0dVe3fplfl1Wc1rflVbnPr3db31V+4Mafbm8fUPwOq2rOmp1eh3368LcwZns9c6aFLQ1tWhnSoQVPKyYmRHTBZquIGWj3iEAq8nHuEj4QsztHyxCpUDO2pvqAD7pYCzBNYIHBDAqGYWhGgG+/eUmB4hNR06RWOVMyiwlYDzPdqhgtlSdScnGwwuBntdFPGyaTRQrM1kBKTEG7eZgYHdIBLiZlZXJkBBrGRrOH/WhGVt1NYEtUFw5d9vokGjUr6ypJlfttpviqJ52YbgV5iRFOhw0bKYJG4VgO86C4yGQIhrj5IxKdYAfC4Fj1E2jcdNGr3CoYmpjseeGmArrC8dxzwJLXCfLshPv4ni4ROEs12Mp+sr5srFMWFFmrAolQS5RwMoRC9zCFjbwr1EvuyOe25i+9vHxQtWfwPOtf7/Pt/6i9udprB3PcuB9bk/24RG0L098rD/gO2P1Z367/wD2cz9c4jK/9+X540rLfQytXvppvk5jc3/9Bill3lQ=
- lab: '4.1'
  set:
    covariance: pooled
  tasks:
  - id: priors
    ask:
      en: Which priors?
    kind: measure
    metric: priors
  - id: bird-means
    ask:
      en: Which means?
    kind: measure
    metric: means
  data:
    file: birds.csv
    packed: 
      eJyVU1tuwjAQvIu/jeVHnvxU/eohEEIhMRDJJG0eVFXVe7W34Ejd2UCFUKHqR/B4drw7u1rexaYOXszFuu6qXpX9QUix8cUwdr4X84V4rathR9zO19vdQKAdh7Lde7GUomzDuG8gW8y00lZqZTI5MypLpFWZlTMmrEpS2YwhEHI5kzlB60gfOygdSGcIphmRUSSNijOQsSUYJUTmOaHcgExiginuDs8N3sTSqTQlYFHQgkrgImIXEVdN4I0eE8t5+LUDaSNCGhkTCy5bSrREbojBDwsMW4IZy45J65TlVIY0BhED74Y4KuII6vwc1iikUQfmLKgcfSHE/ix3iIZtPikw1RTtWHbuprFojBY5KZxxighhh8o81AwjYDfcK5qhRPL8mYvTXPC/febqvJXjXh7zRz7CS9qmUKx9oE30/fPxs/TixKw6/zLWna/EfOhGT1sXir6flvOBRI/V8SvUkD/5ZmhbLOYbBU+zludTX90vnVzzt87/6u+c5HJbH3yz+mmH/yGi8mW9L8J0/fgGE3/M7g==
- lab: '4.3'
  tasks:
  - id: series
    ask:
      en: Which norm?
    kind: measure
    metric: coefficient_norm
  data:
    file: regions.csv
    packed: 
      eJy9UkluGzEQ/AvPFMF90c2HvMDwSRCMiUwpA1BjRGMZCIL8PVU9iZEHGDlMoZfq6mX4U53n0dVe3fplfl1Wc1rflVbnPr3db31V+4Mafbm8fUPwOq2rOmp1eh3368LcwZns9c6aFLQ1tWhnSoQVPKyYmRHTBZquIGWj3iEAq8nHuEj4QsztHyxCpUDO2pvqAD7pYCzBNYIHBDAqGYWhGgG+/eUmB4hNR06RWOVMyiwlYDzPdqhgtlSdScnGwwuBntdFPGyaTRQrM1kBKTEG7eZgYHdIBLiZlZXJkBBrGRrOH/WhGVt1NYEtUFw5d9vokGjUr6ypJlfttpviqJ52YbgV5iRFOhw0bKYJG4VgO86C4yGQIhrj5IxKdYAfC4Fj1E2jcdNGr3CoYmpjseeGmArrC8dxzwJLXCfLshPv4ni4ROEs12Mp+sr5srFMWFFmrAolQS5RwMoRC9zCFjbwr1EvuyOe25i+9vHxQtWfwPOtf7/Pt/6i9udprB3PcuB9bk/24RG0L098rD/gO2P1Z367/wD2cz9c4jK/9+X540rLfQytXvppvk5jc3/9Bill3lQ=
