# How the pods of a job are recognised. The first entry that fits a pod decides.
#
# kind       The kind of the job.
# nameLabel  The pod's label that names the job. Without it, the pod's controller must be of that kind.
# labels     A selector that the pod must match as well.
# groupLabel Pods with different values run apart, as jobs of their own.
# rankLabels Together they tell one rank from another, and put the ranks in order.
# leader     Selects the pod that the others connect to.
# launcher   Selects a pod that starts the ranks and prints their output.
# together   When the pods depend on each other: always; when-owned, by one of `owners`; when-named, if they
#            are given a `rendezvous` host; or when-configured, if they have that or a subdomain.
# owners     The kinds that make such a job, and that its user then knows it by.
table: job-kinds
kinds:
  - kind: MPIJob
    nameLabel: training.kubeflow.org/job-name
    labels: training.kubeflow.org/job-role in (launcher, worker), training.kubeflow.org/operator-name notin (pytorchjob-controller, tfjob-controller)
    rankLabels: [training.kubeflow.org/job-role, training.kubeflow.org/replica-index]
    leader: training.kubeflow.org/job-role=launcher
    launcher: training.kubeflow.org/job-role=launcher
    together: always
  # As the first versions of the MPI operator label them.
  - kind: MPIJob
    leader: mpi-job-role=launcher
    launcher: mpi-job-role=launcher
    together: always
  - kind: PyTorchJob
    rankLabels: [training.kubeflow.org/replica-type, training.kubeflow.org/replica-index]
    leader: training.kubeflow.org/replica-type=master
    together: always
  - kind: TFJob
    rankLabels: [training.kubeflow.org/replica-type, training.kubeflow.org/replica-index]
    leader: training.kubeflow.org/replica-type=chief
    together: always
  - kind: JobSet
    nameLabel: jobset.sigs.k8s.io/jobset-name
    rankLabels: [jobset.sigs.k8s.io/replicatedjob-name, jobset.sigs.k8s.io/job-index, batch.kubernetes.io/job-completion-index]
    launcher: jobset.sigs.k8s.io/replicatedjob-name=launcher
    together: always
    owners: [TrainJob]
  - kind: LeaderWorkerSet
    nameLabel: leaderworkerset.sigs.k8s.io/name
    groupLabel: leaderworkerset.sigs.k8s.io/group-index
    rankLabels: [leaderworkerset.sigs.k8s.io/worker-index]
    together: always
  - kind: RayCluster
    nameLabel: ray.io/cluster
    leader: ray.io/node-type=head
    together: when-owned
    owners: [RayJob]
  - kind: Job
    labels: volcano.sh/task-spec
    rankLabels: [volcano.sh/task-spec, volcano.sh/task-index]
    leader: volcano.sh/task-spec in (master, mpimaster)
    together: when-configured
  - kind: Job
    rankLabels: [batch.kubernetes.io/job-completion-index]
    together: when-configured
  - kind: StatefulSet
    rankLabels: [apps.kubernetes.io/pod-index]
    together: when-named
# These are searched in a container's command and in its variables, written NAME=value.
# The host at which the ranks meet.
rendezvous:
  - '(?i)(?:master[_-]addr|rdzv[_-]endpoint|main[_-]process[_-]ip|coordinator[_-]address|dist[_-]init[_-]addr)[= ]+["'']?([^\s:"'']+)'
ownHost: ['localhost', '127\.0\.0\.1']
# The containers that a service mesh adds, and that all of a pod's connections pass through.
sidecar: [istio-proxy, linkerd-proxy, kuma-sidecar, consul-dataplane]
# How many pods it waits for. Of an elastic range, the least.
size:
  - '(?i)(?:nnodes|num[_-]machines|num[_-]nodes)[= ]+["'']?(\d{1,6})\b'
