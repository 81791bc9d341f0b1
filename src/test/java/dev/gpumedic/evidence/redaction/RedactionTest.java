package dev.gpumedic.evidence.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.dataformat.toml.TomlMapper;

class RedactionTest {
  private static final String SECRET = "hunter2Hunter2hunter2";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "curl -H \"Authorization: token hunter2\"",
        "Cookie: session=hunter2; theme=dark",
        "env WANDB_KEY=hunter2 python train.py",
        "wandb login hunter2 && python train.py",
        "jupyter lab --ServerApp.password hunter2",
        "redis-server --requirepass hunter2",
        "mysql -uroot -phunter2 runs",
        "patch {\"name\":\"HF_TOKEN\",\"value\":\"hunter2\"} failed",
        "patch {\\\"name\\\":\\\"HF_TOKEN\\\",\\\"value\\\":\\\"hunter2\\\"} failed",
        "EnvVar{Name:DB_PASSWORD,Value:hunter2,ValueFrom:nil,}",
        "- name: OPENAI_KEY\n  value: hunter2\n"
      })
  void whatTrainingJobsAndKubeletsPrintIsMasked(String text) {
    assertThat(Redaction.text(text)).doesNotContain("hunter2").contains(Redaction.MASK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtimeEnvYAML: \"env_vars:\\n  DB_CONN: 46464646\\n\"",
        "apiKeys: [x46464646]",
        "credentials: {s3: {primary: [x46464646]}}",
        "password: 46464646",
        "envVars: {DB_CONN: x46464646, PIN: 46464646}",
        "environment: [DB_CONN=x46464646]",
        "args: [--api-key, first1, x46464646, --port, '1']",
        "entrypoint: serve --api-key first1 x46464646 --port 1"
      })
  void noFormOfACustomResourceKeepsItsSecret(String spec) {
    Tree object = Manifest.pod("ml", "a").merge("spec: {worker: {" + spec + "}}").tree();

    assertThat(Redaction.object(object).json()).doesNotContain("46464646").contains(Redaction.MASK);
  }

  @Test
  void whatOnlyRefersToASecretIsKept() {
    Tree pod =
        Manifest.pod("ml", "a")
            .inPodSpec(
                "{automountServiceAccountToken: true, imagePullSecrets: [{name: a}], maxTokens: 9, volumes: [{name: v, secret: {secretName: s, defaultMode: 420, items: [{key: k, path: p}]}}]}")
            .tree();

    assertThat(Redaction.object(pod)).isEqualTo(pod);
  }

  @Test
  void aPodsStatusMessageIsMasked() {
    Pod pod =
        Documents.read("status: {message: 'cannot reach postgres://a:hunter2@db'}", Pod.class);

    assertThat(pod.status().message()).isEqualTo("cannot reach postgres://a:[redacted]@db");
  }

  @Test
  void anAnnotationWithAnEnvironmentInYamlIsMasked() {
    assertThat(Redaction.annotation("example.com/spec", "env:\n- name: A\n  value: hunter2\n"))
        .isEqualTo(Redaction.MASK);
  }

  @Test
  void masksCredentialsInText() {
    for (String form :
        List.of(
            "postgres://app:%s@db:5432/x",
            "redis://:%s@cache",
            "https://%s@example.com/repo.git",
            "https://blob.example.com/x?sv=1&sig=%s",
            "GET /x?access_token=%s&a=b",
            "Authorization: Bearer %s",
            "sent Basic %s to",
            "--password=%s",
            "serve --api-key %s --port 1",
            "HF_TOKEN=%s",
            "DB_PASS=%s",
            "export AWS_SECRET_ACCESS_KEY='%s'",
            "curl -u me:%s https://x",
            "docker login -u me -p %s nvcr.io",
            "level=info msg=\"{\\\"password\\\":\\\"%s\\\"}\"",
            "connecting with password: %s",
            "using hf_%s",
            "-----BEGIN RSA PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----")) {
      assertThat(Redaction.text(form.replace("%s", SECRET)))
          .as(form)
          .doesNotContain(SECRET)
          .contains(Redaction.MASK);
    }
  }

  @Test
  void leavesDiagnosticMessagesAlone() {
    for (String message :
        List.of(
            "failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized",
            "failed to fetch oauth token: Get \"https://nvcr.io/proxy_auth?scope=x\": EOF",
            "secret \"ngc\" not found; no basic auth credentials",
            "nvidia: module verification failed: signature and/or required key missing",
            "pulling nvcr.io/nvidia/vault-auth:1.2.3@sha256:abc",
            "authorization:\n  mode: Webhook\nautomountServiceAccountToken: false\n",
            "kubelet --kubeconfig=/etc/kubernetes/kubelet.conf --anonymous-auth=false",
            "[plugins.cri.registry.configs.\"nvcr.io\".auth]")) {
      assertThat(Redaction.text(message)).isEqualTo(message);
    }
  }

  @Test
  void hostFilesStillParse() {
    String toml =
        """
        [registry.configs."r.example.com".auth]
          username = "me"
          password = "a\\"SECRET"
          auth = 'SECRET'
          identitytoken = \"""
        SECRET
        \"""
        [host.header]
          authorization = ["Basic SECRET"]
        """
            .replace("SECRET", SECRET);
    String json =
        "{\"auths\": {\"r\": {\"auth\": \""
            + SECRET
            + "\", \"password\": 12345, \"email\": \"a\"}}}";
    String yaml =
        "auth:\n  password: two " + SECRET + "\n  token: |\n    " + SECRET + "\n  username: me\n";

    assertThat(new TomlMapper().readTree(Redaction.text(toml)).toString())
        .doesNotContain(SECRET)
        .contains("\"me\"");
    assertThat(Documents.read(Redaction.text(json), Tree.class).at("auths", "r").json())
        .isEqualTo("{\"auth\":\"[redacted]\",\"password\":\"[redacted]\",\"email\":\"a\"}");
    assertThat(Documents.read(Redaction.text(yaml), Tree.class).at("auth").json())
        .isEqualTo("{\"password\":\"[redacted]\",\"token\":\"[redacted]\\n\",\"username\":\"me\"}");
  }

  @Test
  void keepsTheStacksSettingsButNoTokenAmongThem() {
    assertThat(Redaction.environmentValue("NVIDIA_VISIBLE_DEVICES", "all")).isEqualTo("all");
    assertThat(Redaction.environmentValue("PASS_DEVICE_SPECS", "true")).isEqualTo("true");
    for (String name :
        List.of("NVIDIA_API_KEY", "RBLN_TOKEN", "DRIVER_REPO_PASS", "DATABASE", "HOME")) {
      assertThat(Redaction.environmentValue(name, "x")).isEqualTo(Redaction.MASK);
    }
  }

  @Test
  void masksWholeObjectsAndTheirDiffs() {
    Tree pod =
        Manifest.pod("ml", "train")
            .label("auth", "enabled")
            .inContainer(
                "{args: [--token, SECRET], env: [{name: DB, value: SECRET}, {name: MIG_STRATEGY, value: mixed}]}"
                    .replace("SECRET", SECRET))
            .merge(
                "metadata: {managedFields: [], annotations: {kubectl.kubernetes.io/last-applied-configuration: \""
                    + SECRET
                    + "\\n\"}}")
            .tree();

    assertThat(Redaction.object(pod).yaml())
        .doesNotContain(SECRET, "managedFields")
        .contains("mixed", "auth: enabled");
    assertThat(Redaction.diff(pod.yaml().replaceAll("(?m)^", "+")))
        .doesNotContain(SECRET)
        .contains("mixed");
    assertThat(Redaction.diff("@@ -1 +1 @@\n-password: a\n+password = \"b\"\n"))
        .isEqualTo("@@ -1 +1 @@\n-password: \"[redacted]\"\n+password = \"[redacted]\"\n");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(5),
            Arbitraries.of(
                "password",
                "token",
                "--secret ",
                ": ",
                " = ",
                "=",
                "\"",
                "'",
                "\\",
                "\n",
                " ",
                "|",
                "://",
                "@",
                "$1",
                "\"\"\"",
                "Bearer ",
                SECRET,
                "-----BEGIN PRIVATE KEY-----"))
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "8", tries = 2000)
  void everyLineStaysInPlace(@ForAll("texts") String text) {
    assertThat(Redaction.text(text).split("\n", -1)).hasSameSizeAs(text.split("\n", -1));
    assertThat(Redaction.diff(text).split("\n", -1)).hasSameSizeAs(text.split("\n", -1));
  }

  @Property(seed = "8", tries = 2000)
  void jsonStillParses(@ForAll("texts") String key, @ForAll("texts") String value) {
    String json =
        Tree.mapping().with(key.replaceAll("\\W", ""), value).with("next", "kept").prettyJson();

    assertThat(Documents.read(Redaction.text(json), Tree.class).at("next").text())
        .isEqualTo("kept");
  }
}
