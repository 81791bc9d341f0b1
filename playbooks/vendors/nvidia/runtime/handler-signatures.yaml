# These are tried before those of runtime/signatures.yaml.
signature: runtime-lacks-handler
in: runtime-message
matches: 'no runtime for \\*"nvidia[^"]*" is configured|failed to find runtime handler nvidia|[Uu]nknown (or invalid )?runtime (name:|specified) nvidia'
means: The pod uses the nvidia handler, but the running container runtime has no handler of that name.
candidates: [runtime.not-configured, runtime.not-restarted, runtime.config-not-loaded, toolkit.not-installed, runtime.class-unsupported]
---
signature: handler-program-missing
in: runtime-message
matches: 'nvidia-container-(runtime|cli|toolkit)[\w.-]*\\*"?: (executable file not found|no such file or directory)'
means: The runtime was told to run a program of the NVIDIA toolkit that is not there.
candidates: [runtime.binary-missing, toolkit.not-installed]
---
signature: toolkit-finds-no-runc
in: runtime-message
matches: no runtime binary found from candidate list
means: The toolkit passes containers to runc or crun, and finds neither on the container runtime's PATH.
candidates: toolkit.runc-missing
