{kind: PyTorchJob, group: kubeflow.org, versions: [v1], role: job}
---
{kind: TFJob, group: kubeflow.org, versions: [v1], role: job}
---
{kind: MPIJob, group: kubeflow.org, versions: [v2beta1, v1], role: job}
---
{kind: TrainJob, group: trainer.kubeflow.org, versions: [v1alpha1], role: job}
---
{kind: JobSet, group: jobset.x-k8s.io, versions: [v1alpha2], role: job}
---
{kind: LeaderWorkerSet, group: leaderworkerset.x-k8s.io, versions: [v1], role: job}
---
{kind: RayJob, group: ray.io, versions: [v1], role: job}
---
{kind: RayCluster, group: ray.io, versions: [v1], role: job}
---
{kind: RayService, group: ray.io, versions: [v1], role: job}
---
{kind: Job, group: batch.volcano.sh, versions: [v1alpha1], role: job}
---
{kind: CronJob, group: batch, versions: [v1], role: job}
---
{kind: Notebook, group: kubeflow.org, versions: [v1, v1beta1], role: job}
---
{kind: InferenceService, group: serving.kserve.io, versions: [v1beta1], role: job}
---
{kind: Rollout, group: argoproj.io, versions: [v1alpha1], role: job}
---
{kind: CloneSet, group: apps.kruise.io, versions: [v1alpha1], role: job}
