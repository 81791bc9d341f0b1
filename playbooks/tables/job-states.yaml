# How the state of a kind with `role: job` is read. A sign is a condition that is True, an annotation
# that is set and not "false", or a field with one of some values. With `kind` it holds only for that
# kind, and a kind alone always holds.
table: job-states
finished:
  - {condition: Succeeded}
  - {condition: Complete}
  - {condition: Completed}
  - {field: status.jobDeploymentStatus, is: [Complete]}
  - {field: status.state.phase, is: [Completing, Completed, Aborting, Aborted, Terminating, Terminated]}
failed:
  - {condition: Failed}
  - {field: status.jobDeploymentStatus, is: [Failed]}
  - {field: status.state.phase, is: [Failed]}
# It needs no pods just now.
idle:
  - {kind: CronJob}
  - {kind: Notebook, annotation: kubeflow-resource-stopped}
  - {kind: InferenceService, annotation: serving.kserve.io/stop}
  - {kind: InferenceService, condition: Ready}
  - {field: status.state.phase, is: [Restarting]}
suspendFields: [spec.suspend, spec.runPolicy.suspend]
# A template that asks for a device counts once, times the first of these fields in each mapping around it.
replicaFields: [replicas, minReplicas]
messageFields: [status.message, status.reason, status.phase, status.state.message, status.state.phase]
# The label that names the object on its pods, where other kinds stand between the two.
podLabels:
  InferenceService: serving.kserve.io/inferenceservice
