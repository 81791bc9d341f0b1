table: workload-kinds

# The options with which a launcher or a server starts one process for each device.
rankOptions: [nproc-per-node, nproc, tensor-parallel-size, tp, tp-size, pipeline-parallel-size, data-parallel-size, dp-size,
  num-gpus, num-shard, num-processes, devices, gpus-per-node]

# The custom resources that make pods. The first that fits decides.
#
# nameLabel  The pod's label that names the object, where it is not the direct owner of the pod or of its controller.
# resource   How kubectl names the kind, where its plain name is taken.
# update     rolls-out: its controller replaces the pods after a change. edit: it takes a change, which is left to the user.
#            recreate: it must be deleted and created again.
# makes      The kind that it makes in turn. A change to such an object would be undone, so it is made here.
# container  Where it keeps fields of its main container outside any pod spec, and under which names.
# templates  Where the pod's spec stands, for pods with these labels. {key} is the value of the pod's label.
kinds:
  - kind: Notebook
    group: kubeflow.org
    update: rolls-out
    templates: [{at: spec.template.spec}]
  - kind: InferenceService
    nameLabel: serving.kserve.io/inferenceservice
    update: rolls-out
    inlineContainer: true
    templates:
      - {labels: component=transformer, at: spec.transformer}
      - {labels: component=explainer, at: spec.explainer}
      - {at: spec.predictor}
    notes: [In an InferenceService the pod's fields are directly under spec.predictor. Those of kserve-container are under its model or its containers.]
  - kind: Service
    resource: services.serving.knative.dev
    nameLabel: serving.knative.dev/service
    update: edit
    templates: [{at: spec.template.spec}]
  - kind: LeaderWorkerSet
    nameLabel: leaderworkerset.sigs.k8s.io/name
    update: edit
    templates: [{labels: leaderworkerset.sigs.k8s.io/worker-index notin (0), at: spec.leaderWorkerTemplate.workerTemplate.spec}]
    notes: [A leader is made from leaderTemplate if there is one. Every other pod is made from workerTemplate.]
  - kind: Rollout
    group: argoproj.io
    update: rolls-out
    templates: [{at: spec.template.spec}]
  - kind: CloneSet
    group: apps.kruise.io
    update: rolls-out
    templates: [{at: spec.template.spec}]
  - kind: DeploymentConfig
    nameLabel: deploymentconfig
    update: rolls-out
    templates: [{at: spec.template.spec}]
  - kind: RayCluster
    group: ray.io
    update: edit
    templates:
      - {labels: ray.io/node-type=head, at: spec.headGroupSpec.template.spec}
      - {labels: ray.io/group, at: "spec.workerGroupSpecs[groupName={ray.io/group}].template.spec"}
    notes: [KubeRay leaves running pods as they are. Delete them afterwards.]
  - kind: RayJob
    group: ray.io
    makes: RayCluster
    update: recreate
    templates:
      - {labels: ray.io/node-type=head, at: spec.rayClusterSpec.headGroupSpec.template.spec}
      - {labels: ray.io/group, at: "spec.rayClusterSpec.workerGroupSpecs[groupName={ray.io/group}].template.spec"}
    notes: [Replacing the RayJob deletes its pods and restarts it from the beginning.]
  - kind: RayService
    group: ray.io
    makes: RayCluster
    update: edit
    templates:
      - {labels: ray.io/node-type=head, at: spec.rayClusterConfig.headGroupSpec.template.spec}
      - {labels: ray.io/group, at: "spec.rayClusterConfig.workerGroupSpecs[groupName={ray.io/group}].template.spec"}
    notes: [KubeRay starts a second RayCluster before it stops the first. Both need devices until then.]
  - kind: JobSet
    group: jobset.x-k8s.io
    update: recreate
    templates:
      - labels: jobset.sigs.k8s.io/replicatedjob-name
        at: "spec.replicatedJobs[name={jobset.sigs.k8s.io/replicatedjob-name}].template.spec.template.spec"
    notes: [Replacing the JobSet deletes its pods and restarts it from the beginning.]
  - kind: TrainJob
    group: trainer.kubeflow.org
    makes: JobSet
    update: recreate
    container:
      name: node
      at: spec.trainer
      fields: {image: image, command: command, args: args, env: env, resources: resourcesPerNode}
    templates:
      - labels: jobset.sigs.k8s.io/replicatedjob-name
        at: "spec.runtimePatches[manager=user].trainingRuntimeSpec.template.spec.replicatedJobs[name={jobset.sigs.k8s.io/replicatedjob-name}].template.spec.template.spec"
    notes:
      - Replacing the TrainJob deletes its pods and restarts it from the beginning.
      - >-
        The image, command, variables and resources go under spec.trainer, and the rest in a runtime patch,
        which older versions call podTemplateOverrides. Only the training runtime can set a probe.
  - kind: PyTorchJob
    group: kubeflow.org
    update: recreate
    templates:
      - {labels: training.kubeflow.org/replica-type=master, at: spec.pytorchReplicaSpecs.Master.template.spec}
      - {labels: training.kubeflow.org/replica-type=worker, at: spec.pytorchReplicaSpecs.Worker.template.spec}
    notes: [Replacing the PyTorchJob deletes its pods and restarts it from the beginning. Its master and its workers may need the same change.]
  - kind: TFJob
    group: kubeflow.org
    update: recreate
    templates:
      - {labels: training.kubeflow.org/replica-type=chief, at: spec.tfReplicaSpecs.Chief.template.spec}
      - {labels: training.kubeflow.org/replica-type=ps, at: spec.tfReplicaSpecs.PS.template.spec}
      - {labels: training.kubeflow.org/replica-type=worker, at: spec.tfReplicaSpecs.Worker.template.spec}
    notes: [Replacing the TFJob deletes its pods and restarts it from the beginning.]
  - kind: MPIJob
    group: kubeflow.org
    update: recreate
    templates:
      - {labels: training.kubeflow.org/job-role=launcher, at: spec.mpiReplicaSpecs.Launcher.template.spec}
      - {labels: training.kubeflow.org/job-role=worker, at: spec.mpiReplicaSpecs.Worker.template.spec}
    notes: [Replacing the MPIJob deletes its pods and restarts it from the beginning.]
  - kind: Job
    group: batch.volcano.sh
    resource: jobs.batch.volcano.sh
    update: recreate
    templates: [{labels: volcano.sh/task-spec, at: "spec.tasks[name={volcano.sh/task-spec}].template.spec"}]
    notes: [Replacing the Volcano job deletes its pods and restarts it from the beginning.]
