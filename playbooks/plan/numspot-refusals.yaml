# NumSpot publishes no list of its errors, so these match the rule that a refusal is about.
signature: numspot-profile-without-gpu
in: numspot-refusal
needsContext: true
matches: '(?i)"(detail|message|title|error|reason)"\s*:.*(\bSMALL\b.*gpu|gpu.*\bSMALL\b|profile.*gpu|gpu.*profile)'
means: NumSpot refuses a GPU on this node profile. SMALL cannot have one; use MEDIUM, LARGE or VERY_LARGE.
---
signature: numspot-out-of-stock
in: numspot-refusal
needsContext: true
matches: '(?i)"(detail|message|title|error|reason)"\s*:.*(out of stock|insufficient ?capacity|(gpu|a100|p6)[^"]*(not available|unavailable|indisponible|pas disponible)|(no|not enough) [^"]*(gpu|a100|p6))'
means: This zone has no such GPU in stock. Order the same pool in another zone, or with another model.
---
signature: numspot-quota
in: numspot-refusal
needsContext: true
matches: '(?i)"(detail|message|title|error|reason)"\s*:.*quota'
means: The NumSpot space's quota is used up. Order fewer nodes, or ask NumSpot to raise it.
---
signature: numspot-token
in: numspot-refusal
needsContext: true
matches: '"status"\s*:\s*"?401\b|^HTTP/\S+ 401|"(title|error|message)"\s*:\s*"Unauthorized"'
means: The bearer token is missing or has expired. On NumSpot, get a new one from /iam/token.
---
signature: numspot-role
in: numspot-refusal
needsContext: true
matches: '"status"\s*:\s*"?403\b|^HTTP/\S+ 403|"(title|error)"\s*:\s*"Forbidden"'
means: The token's owner is missing a permission. On NumSpot, creating a pool needs the role OpenShift Admin in that space.
---
signature: numspot-not-found
in: numspot-refusal
needsContext: true
matches: '"status"\s*:\s*"?404\b|^HTTP/\S+ 404'
means: The address was not found. On NumSpot, check the region in the host name and the ids of the space and the cluster.
---
signature: numspot-conflict
in: numspot-refusal
needsContext: true
matches: '"status"\s*:\s*"?409\b|^HTTP/\S+ 409'
means: The name is taken, or the cluster is busy with another operation. Choose another name, or wait.
