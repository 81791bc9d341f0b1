kind: PodDisruptionBudget
group: policy
versions: [v1]
