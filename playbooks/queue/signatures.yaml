# For a job whose queue cannot be read, or is configured in a way that is not modelled.
signature: queue-does-not-exist
in: queue-refusal
matches: >-
  (Local|Cluster)Queue \S+ doesn't exist|Queue '\S+' does not exist|unable to find job queue|namespace doesn't match ClusterQueue selector
means: The job names a queue that does not exist, or that does not accept its namespace.
candidates: [queue.missing]
---
signature: queue-is-inactive
in: queue-refusal
matches: >-
  (Local|Cluster)Queue \S+ is (inactive|stopped)|Can't admit new workloads|can only submit job to queue with state
means: The queue is stopped or closed, or names something that is missing.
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
means: The job asks for more than the ClusterQueue could give with every queue of its cohort idle.
candidates: [queue.quota-exceeded]
---
signature: queue-flavor-refused
in: queue-refusal
matches: >-
  flavor \S+ doesn't match node affinity|untolerated taint .* in flavor|no topology domains at level|does not support TopologyAwareScheduling|supports only TopologyAwareScheduling|does not contain the requested level
unless: insufficient unused quota|to fit (only|any)
means: No flavor of the ClusterQueue suits the job.
candidates: [queue.flavor-mismatch]
