{kind: Workload, group: kueue.x-k8s.io, versions: [v1beta2, v1beta1], role: queue-entry}
---
{kind: LocalQueue, group: kueue.x-k8s.io, versions: [v1beta2, v1beta1]}
---
{kind: ClusterQueue, group: kueue.x-k8s.io, versions: [v1beta2, v1beta1], clusterScoped: true}
---
{kind: Cohort, group: kueue.x-k8s.io, versions: [v1beta2, v1beta1, v1alpha1], clusterScoped: true}
---
{kind: ResourceFlavor, group: kueue.x-k8s.io, versions: [v1beta2, v1beta1], clusterScoped: true}
---
{kind: PodGroup, group: scheduling.volcano.sh, versions: [v1beta1], role: queue-entry}
---
{kind: Queue, group: scheduling.volcano.sh, versions: [v1beta1], clusterScoped: true, role: queue}
---
{kind: PodGroup, group: scheduling.run.ai, versions: [v2alpha2], role: queue-entry}
---
{kind: Queue, group: scheduling.run.ai, versions: [v2], clusterScoped: true, role: queue}
