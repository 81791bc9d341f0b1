# For a job whose queue cannot be read, or is configured in a way that is not modelled.
signature: queue-does-not-exist
in: queue-refusal
matches: >-
  (Local|Cluster)Queue \S+ doesn't exist|Queue '\S+' does not exist|unable to find job queue|namespace doesn't match ClusterQueue selector
means: The job's queue does not exist, or does not accept the job's namespace.
candidates: [queue.missing]
---
signature: queue-is-inactive
in: queue-refusal
matches: >-
  (Local|Cluster)Queue \S+ is (inactive|stopped)|Can't admit new workloads|can only submit job to queue with state
means: The queue is stopped or closed, or refers to something that is missing.
candidates: [queue.inactive]
---
signature: queue-lacks-resource
in: queue-refusal
matches: >-
  resource \S+ unavailable in ClusterQueue
means: The ClusterQueue does not list this resource under coveredResources. Others may be missing too.
candidates: [queue.resource-not-covered]
---
signature: queue-maximum-exceeded
in: queue-refusal
matches: >-
  insufficient quota for \S+ in flavor
unless: insufficient unused quota
means: The job requests more than the ClusterQueue could give even if every queue in its cohort were idle.
candidates: [queue.quota-exceeded]
---
signature: queue-flavor-refused
in: queue-refusal
matches: >-
  flavor \S+ doesn't match node affinity|untolerated taint .* in flavor|no topology domains at level|does not support TopologyAwareScheduling|supports only TopologyAwareScheduling|does not contain the requested level
unless: insufficient unused quota|to fit (only|any)
means: No flavor of the ClusterQueue matches the job.
candidates: [queue.flavor-mismatch]
