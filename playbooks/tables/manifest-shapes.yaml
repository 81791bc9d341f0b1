# How "fit" finds the pods in a manifest of any kind.
table: manifest-shapes
# The fields that say how many pods there are. The first that is set counts.
counts: [replicas, minReplicas, parallelism, numNodes]
# The fields that multiply that count.
multipliers: [numOfHosts]
# A group of pods with one leader: the field with its size, and the templates of the leader and of the rest.
group: {size: size, leader: leaderTemplate, workers: workerTemplate}
# Where a container that stands outside a pod's spec keeps its requests and limits.
resourceFields: [resources, resourcesPerNode, computeResources]
# What such a container takes from the mappings around it. The nearest wins.
podFields: [nodeSelector, tolerations, affinity, runtimeClassName, schedulerName, resourceClaims, topologySpreadConstraints]
# Kinds that make pods even where they hold no template.
makePods: [InferenceService, LLMInferenceService, TrainJob, Workflow, CronWorkflow, RayJob, RayCluster, RayService, JobSet,
  SparkApplication, PipelineRun, TaskRun, HelmRelease]
# Kinds whose templates need not run at the same time.
takeTurns: [Workflow, WorkflowTemplate, ClusterWorkflowTemplate, CronWorkflow, Task, Pipeline, PipelineRun, TaskRun,
  ServingRuntime, ClusterServingRuntime, TrainingRuntime, ClusterTrainingRuntime]
# Kinds that name devices, or hold templates, and ask for nothing.
askForNothing: [CustomResourceDefinition, ResourceQuota, LimitRange, Node, Queue, ClusterQueue, Cohort, ResourceFlavor, PodGroup,
  NodePool, Provisioner, ClusterPolicy, Policy, ConfigMap, Secret, RuntimeClass]
# A field with a number that looks like a request for devices, and the mappings in which it is none.
deviceFields: ['(?i)^(num[-_]?)?[gnt]pus?([-_]?count|PerNode|PerWorker)?$', '(?i)/.*([gnt]pu|mig-|neuron|gaudi|ascend|atom)']
notRequests: [labels, annotations, nodeSelector, matchLabels, selector, overhead, status, rayStartParams, env]
