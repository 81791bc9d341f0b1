# What gpumedic takes for a credential. Patterns are Java's. A hint is a lower-case piece of text
# without which a pattern cannot match: only the places that hold one are looked at closely.
table: redaction

# Environment variables keep their values only if they match the first and not the second.
keptVariables: >-
  (?x) (NVIDIA|DCGM|CONTAINERD|CRIO?|RUNTIME|MIG|MPS|CDI|NRI|RBLN|DEVICE|DRIVER|GFD|GDS|GDRCOPY|MOFED|DP
  |TOOLKIT|KERNEL_MODULE|ACCEPT_NVIDIA)_.*
  |(RHCOS|OSTREE|OPENSHIFT|RHEL)_VERSION|DOCKER_(CONFIG|SOCKET)|CONFIG_FILE(_SRCDIR|_DST)?|DEFAULT_CONFIG
  |ENABLE_NRI_PLUGIN|CONTAINER_DRIVER_ROOT|PROMETHEUS_METRIC_NAMES|FAIL_ON_INIT_ERROR|PASS_DEVICE_SPECS
  |USE_GENERIC_RESOURCE_NAME|ROOT|RUNTIME|COMPONENT|WITH_WAIT|WITH_WORKLOAD|DISABLE_DEV_CHAR_SYMLINK_CREATION
  |(CUDA|CUDNN|NCCL|RCCL|NVSHMEM|UCX|FI|GLOO|OMPI_MCA|TORCH|PYTORCH|PET|XLA|JAX|OMP|HSA)_.*
  |TF_(FORCE|GPU|CPP|XLA)_.*|\w+_VISIBLE_(DEVICES|CORES)|GPU_DEVICE_ORDINAL
  |MASTER_(ADDR|PORT)|(LOCAL_)?WORLD_SIZE|(LOCAL_|NODE_)?RANK|NNODES|NPROC_PER_NODE
  |LD_LIBRARY_PATH|LD_PRELOAD|PATH
secretVariables: 'TOKEN|SECRET|PASSW|CRED|AUTH|LICENSE|(?<!_P)KEY|_(PASS|PWD?|DSN|PAT)$'

# Names of settings, flags, fields and headers are compared as lower-case words joined by "_".
nameHints: [pass, pw, secret, token, auth, cred, key, _pat, -pat, psk, cookie]
secretNames: >-
  (?x) (pass(word|wd|phrase|code)|(require|ssh|store|key)pass|secret|token|auth(orization)?|cred(ential)?s?
  |(api|access|secret|private|account|license|encryption|master)key|(?<=\w)_key|key_(data|base)
  |(^|_)(pass|pwd?|psk)|_pat|_cookie)
  (_?\d{1,2}|_(value|string|hash|b64|base64))?$
harmlessNames: >-
  (?x) (^|_)(
  (eos|bos|eot|pad|unk|sep|cls|mask|stop|start|end|first|last|next|per|max|min|num|image|special)_token
  |(topology|label|taint|toleration|annotation|selector|sort|partition|primary|foreign|public|pub|cache|config|map
  |text|input|output|column|metric|prompt|target|object|group|routing|p|gres|missing|unexpected|duplicate)_key
  |(forward|backward|first|second|single|multi|compiler|must)_pass|pull_secret|existing_secret|oldpwd)$
# Settings of these names hold a secret even where the value reads like a word of a sentence.
passwordNames: 'pass(word|wd|phrase)|pwd'
# A switch, a reference to a variable, a file's path, or a mask.
harmlessValues: >-
  (?x) (?i:true|false|null|none|nil)|<nil>|<redacted>|\[redacted]?|\*+|\$[{(]?[A-Z][A-Z\d_]*[)}]?
  |[~.]?/[a-z][a-z\d_./-]*
# Under a field with a secret's name, every value is masked but these, which refer to a Secret.
referenceFields: '(\w+N|n)ame|namespace|path|mountPath|type|kind|(defaultM|m)ode|expirationSeconds|audience'

# The one group of each pattern is the secret. It is sought in the line of a hint, or with
# "spansLines" from the hint on.
shapes:
  - hints: ["-----begin "]
    spansLines: true
    pattern: '-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?s:.{0,16384}?)(?=-----END )|(?:[\w+/=\s]++|\\n)++)'
  - hints: [ls0tls1crudjti]
    pattern: '(LS0tLS1CRUdJTi[\w+/=]{20,}+)'

  # Passwords in addresses. A port before a path, and an image's digest, are none.
  - hints: ["@"]
    pattern: '://[^/\s:"''\[]{0,256}+:(?!\d{1,5}[/?,])([^\s"'']{1,512})@(?!sha\d++:)'
  - hints: ["@"]
    pattern: '://([\w-]{20,}+)(?::[\w-]*+)?@'
  - hints: ["@"]
    pattern: >-
      (?x) (?<![\w/:@.%+-]) (?!(?i:mailto|user|group|serviceaccount|e?-?mail|from|to|name):)
      [\w.%+-]{1,64}+ : (?!//) ([^\s"']{1,256}) @ (?!sha\d++:|v?\d++\.\d++(?:\.\d++)?+(?![.\d])) [\w(\[/]
  - hints: ["oracle:", "sqlplus "]
    pattern: '(?:oracle:\w++:|sqlplus (?:-\w++ )?)\w++/([^\s"'']{1,256})@'
  - hints: [sig=, key=, signature=, code=, jwt=]
    pattern: '[?&;](?i:sig|key|jwt|code(?==[^\s&]{16})|[\w-]{0,20}signature)=([^\s&"''\\]++)'
  - hints: [sharedaccesssignature=]
    pattern: '(?i:SharedAccessSignature)=([^\s;"''\\]++)'
  - hints: [hooks., webhook]
    pattern: >-
      (?x) (?:hooks\.(?:slack|zapier)\.com/\w++|discord(?:app)?\.com/api/webhooks|\.office\.com/webhook\w*+)
      /([^\s"'\\<>]++)
  - hints: [telegram.org/bot]
    pattern: 'telegram\.org/bot([\w:-]++)'

  # Headers.
  - hints: [authorization]
    pattern: '(?i:authorization\\?["'']?[:=] ?\[?\\?["'']?(?:bearer|basic|token|api-?key|key|negotiate|ntlm|splunk|bot)) (?!\[)([^\s"''\\\]]++)'
  - hints: [signature=, response=]
    pattern: '(?:\bSignature=|Digest .{0,400}\bresponse="?)(\w{8,}+)'
  - hints: ["bearer ", "basic "]
    pattern: '\b(?:[Bb]earer|Basic) (?![A-Z]?[a-z]++(?![\w+/~-]|\.\w))([\w+/.~-]{8,}+=*+)'
  - hints: [cookie]
    pattern: '\b(?i:cookie)(?:\\?["'']?: ?| )\\?["'']?([\w.-]{1,64}+=[^\n"''\\]++)'

  # Programs that take a secret by its place, or after a letter.
  - hints: ["wandb login ", "vault login "]
    pattern: '\b(?:wandb|vault) login (?:--host[ =]\S++ |-\S++ ){0,4}+["'']?([^\s"''\\;&$-][^\s"''\\;&]*+)'
  - hints: [--api-key, --api_key]
    pattern: '--api[-_]keys? ++([^\s"''\\$/\[-][^\s"''\\;&|]*+(?: ++\w[\w+=-]*+(?![^\s"''\\;&|]))*+)'
  - hints: [mysql, mariadb]
    pattern: '\b(?:mysql|mariadb)[\w-]*+ [^\n]{0,200}?(?<= )-p["'']?([^\s"''\\]++)'
  - hints: ["login ", sshpass, mongo]
    pattern: '\b(?:login|sshpass|mongo\w*+) [^\n]{0,200}?(?<= )-p[ =]*+(?:["''](?![,:}\]]))?(?<!-p(?=assword))([^\s"''\\]++)'
  - hints: [redis-cli]
    pattern: '\bredis-cli [^\n]{0,200}?(?<= )-a ++["'']?([^\s"''\\]++)'
  - hints: ["-u ", --user, -user, -creds]
    pattern: '(?<![\w-])(?:-[uU] |--(?:[a-z]++-)?(?:user|creds)[ =])(?:["''](?![,:}\]]))?[^\s:"'']{1,256}+:(?!\d++(?:\s|$)|//)([^\s"''\\]++)'
  - hints: [--password-stdin]
    pattern: '\becho (?:-n )?["'']?([^\s"''$|]++)["'']? ?\|[^\n]{0,200}--password-stdin'
  - hints: ["identified by ", "password '"]
    pattern: '(?i:identified by|password) ''([^''\n]++)'''
  - hints: ["machine "]
    pattern: '\bmachine \S++ login \S++ password (\S++)'

  # Tokens that their issuers mark.
  - hints: [eyj]
    pattern: '(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w.-]*+)'
  - hints: [akia, asia, aiza, ya29.]
    pattern: '(?<![\w-])(A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}+|ya29\.[\w.-]{20,}+)'
  - hints: [hf_, ghp_, gho_, ghs_, ghu_, ghr_, _pat_, npm_, gsk_, r8_, _live_, _test_, dop_v1_, whsec_, wandb_v1_]
    pattern: >-
      (?x) (?<![\w-]) ( (?:hf|gh[posur]|npm|gsk|r8|whsec|dop_v1|[sr]k_(?:live|test))_[A-Za-z\d]{16,}+\w*+
      | (?:github_pat|dckr_pat|wandb_v1)_[\w-]{20,}+ )
  - hints: [glpat-, glrt-, gldt-, nvapi-, sk-, xox, xapp-, pypi-, hvs., sha256~, tskey-, gocspx-, dapi, sg.]
    pattern: >-
      (?x) (?<![\w-]) ( (?:gl(?:pat|rt|dt)-|nvapi-|sk-(?:proj|ant|or|svcacct)-|xox[a-z]-|xapp-|pypi-A|hvs\.|sha256~|tskey-|GOCSPX-)[\w.-]{16,}+
      | (?:sk-|dapi)\w{20,}+ | SG\.[\w-]{16,}+\.[\w-]{16,}+ )
  - hints: ["::server:", "::node:"]
    pattern: '\bK10\w{16,}+::\w++:(\w++)'
