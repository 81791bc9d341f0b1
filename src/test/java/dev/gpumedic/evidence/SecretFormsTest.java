package dev.gpumedic.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.ConfigMap;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every part of a secret is spelled with FAKE, and none may be left. */
class SecretFormsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://app:FAKEa/FAKEb@db:5432/runs",
        "amqp://me@corp.example:FAKEa@FAKEb#FAKEc@mq.example/",
        "https://FAKE0000000000000000000000:x-oauth-basic@git.example/a.git",
        "dsn app:FAKEa@tcp(db:3306)/runs",
        "proxy app:FAKEa@proxy.example:3128",
        "proxy app:FAKEa@10.0.0.1:3128",
        "jdbc:oracle:thin:app/FAKEa@db:1521/x",
        "jdbc:mysql://db/runs?user=app&password=FAKEa&ssl=true",
        "Server=db;Uid=app;Pwd=FAKEa;",
        "Server=db;PWD={FAKEa;FAKEb};Encrypt=yes",
        "AccountName=a;AccountKey=FAKEa+b/FAKEc==;EndpointSuffix=x",
        "Endpoint=sb://x/;SharedAccessKey=FAKEa",
        "password=FAKEa&FAKEb,FAKEc done",
        "PGPASSWORD=FAKEa psql",
        "os.environ[\"HF_TOKEN\"] = \"FAKEa\"",
        "Namespace(lr=0.1, comet_key='FAKEa', epochs=3)",
        "{'api_key': b'FAKEa'}",
        ":password => \"FAKEa\"",
        "{User:app Token:FAKEabc1 Host:db}",
        "oidc: {clientSecret: FAKEa}",
        "using token: FAKEa1",
        "Your API key: FAKEa1",
        "the password is FAKEa1",
        "secret_key_base: FAKEa FAKEb",
        "db:\r\n  password: FAKEa FAKEb\r\n",
        "ENV HF_TOKEN FAKEabc",
        "aws configure set aws_secret_access_key FAKEabc",
        "<server><password>FAKEa FAKEb</password></server>",
        "<ns:apiKey><![CDATA[FAKEa]]></ns:apiKey>",
        "<add key=\"Password\" value=\"FAKEa\"/>",
        "cmd=['train.py', '--hf-token', 'FAKEa']",
        "{\"args\":[\"--wandb_key\",\"FAKEa\"]}",
        "args:\n- --api-key\n- FAKEa\n",
        "train.py --token \\\n  FAKEa",
        "java -Ddb.password=FAKEa -jar x",
        "curl -H 'X-Api-Key: FAKEa' x",
        "PRIVATE-TOKEN: FAKEa",
        "headers={'Authorization': 'Bearer FAKEa'}",
        "sent authorization: bearer FAKEa",
        "Set-Cookie: id=FAKEa; Secure",
        "https://s3.example/b?X-Amz-Credential=FAKEa&X-Amz-Signature=FAKEb",
        "https://hooks.slack.com/services/T0/B0/FAKEa",
        "https://discord.com/api/webhooks/1/FAKEa",
        "https://api.telegram.org/bot1:FAKEa/send",
        "machine api.wandb.ai login user password FAKEa",
        "CREATE USER a IDENTIFIED BY 'FAKEa'",
        "echo FAKEa | docker login -u me --password-stdin",
        "AIzaFAKE0000000000000000000000000000000",
        "ASIAFAKE000000000000",
        "sk_live_FAKE00000000000000",
        "sha256~FAKE00000000000000000000",
        "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\nFAKEa\n-----END RSA PRIVATE KEY-----",
        "[0] -----BEGIN PGP PRIVATE KEY BLOCK-----\n[0] FAKEa\n[0] -----END PGP PRIVATE KEY BLOCK-----"
      })
  void isMaskedInText(String text) {
    String masked = Redaction.text(text);

    assertThat(masked).doesNotContain("FAKE").contains(Redaction.MASK);
    assertThat(Redaction.text(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "train.py --wandb_key FAKEa",
        "serve -password FAKEa",
        "serve --db-pass=FAKEa",
        "wandb login --relogin FAKEa",
        "docker login -u me -p FAKEa",
        "curl -u me:FAKEa",
        "sshpass -p FAKEa ssh",
        "redis-cli -h cache -a FAKEa"
      })
  void isMaskedInArguments(String command) {
    List<String> words = List.of(command.split(" ", -1));

    assertThat(Redaction.arguments(words))
        .hasSameSizeAs(words)
        .startsWith(words.get(0))
        .noneMatch(word -> word.contains("FAKE"));
  }

  @Test
  void aSpaceDoesNotEndAnArgumentsValue() {
    assertThat(Redaction.arguments(List.of("--password=two words", "--token", "two words", "-v")))
        .containsExactly("--password=[redacted]", "--token", "[redacted]", "-v");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "serve.py --max-tokens 512 --tokenizer meta/llama --eos-token 2 --token-file /run/token",
        "--tls-key /etc/tls/tls.key --use-auth-token --port 80 --hf-token $HF_TOKEN",
        "pad_token='<pad>' max_new_tokens=64 tokens/s 18432 time_per_token=0.02",
        "topologyKey: kubernetes.io/hostname",
        "taint key=nvidia.com/gpu, key: nvidia.com/gpu",
        "KeyError: 'input_ids'; Missing key: model.layers.0.weight",
        "PWD=/workspace OLDPWD=/ forward_pass=12ms",
        "pulled registry.example:5000/team/train:1.4@sha256:0123456789abcdef",
        "docker://ubuntu:22.04@sha256:0123456789abcdef train:1.4@sha256:0123456789abcdef",
        "https://registry.example:5000/v2/@scope/x git@github.com:org/repo.git",
        "k8s.io/client-go@v0.31.0/rest/request.go:12 user:alice@example.com",
        "failed to fetch token: x509: certificate signed by unknown authority",
        "failed to get ServiceAccountToken: context deadline exceeded",
        "failed to pull: authorization failed: no basic auth credentials",
        "secret ngc-secret-1 not found; Loading of module with unavailable key is rejected",
        "GPU-8f6c1a2e-0000-4000-8000-123456789abc hf_hub_download_with_retries task-0123456789abcdef01234",
        "NCCL_IB_PKEY=0x8001 NCCL_SOCKET_IFNAME=eth0 PASS_DEVICE_SPECS=true"
      })
  void harmlessTextStays(String text) {
    List<String> words = List.of(text.split(" ", -1));

    assertThat(Redaction.text(text)).isEqualTo(text);
    assertThat(Redaction.arguments(words)).isEqualTo(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CUDA_VISIBLE_DEVICES", "LD_LIBRARY_PATH", "NCCL_IB_PKEY", "MASTER_ADDR"})
  void theVariablesThatChecksReadKeepTheirValues(String name) {
    assertThat(Redaction.environmentValue(name, "0,1")).isEqualTo("0,1");
  }

  @Test
  void isMaskedInConfigMapsAnnotationsAndCustomResources() {
    String yaml =
        """
        metadata: {name: a, annotations: {example.com/api-key: FAKEa, note: "see db://a:FAKEb@db", team: ml}}
        data: {db.password: FAKEc, config: "wandb_key: FAKEd"}
        binaryData: {store: FAKEe}
        spec: {extraEnv: [{name: A, value: FAKEf}], env: {B: FAKEg}, params: [{name: token, value: FAKEh}]}
        """;

    assertThat(Documents.read(yaml, ConfigMap.class).toString())
        .doesNotContain("FAKE")
        .contains("team=ml");
    assertThat(Redaction.object(Documents.read(yaml, Tree.class)).json()).doesNotContain("FAKE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"password=\"\\\"", "token", "a:b", "x@", "password=a,", "key ", "''", "\\n"})
  void aVeryLongLineDoesNotOverflowTheStack(String piece) {
    assertThat(Redaction.text("-----BEGIN PRIVATE KEY-----" + piece.repeat(20_000) + "\n! end"))
        .endsWith("! end");
  }
}
