package dev.gpumedic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.document.Tree;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No cloud is called, and the refusals' wordings are made up: NumSpot publishes none. */
class PlanNumspotTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "--gpu A100, The nearest is A100-80",
    "--gpu P6 --new-cluster ml --openshift-version 4.16 --cidr 10.0.0.256/16, --cidr takes a network",
    "--refusal -, standard input is empty"
  })
  void badInputIsRefusedWithItsCause(String flags, String says) {
    Cli.Result result =
        new Cli(home)
            .run(
                ("plan numspot --profile LARGE --count 1 --zone eu-west-2a " + flags)
                    .split(" ", -1));
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(says);
  }

  @Test
  void anAddedPoolGoesToItsClusterInTheZonesRegion() {
    Tree plan = plan("--space s-1 --cluster c-1 -o json").json();

    assertThat(plan.at("details", "url").text())
        .isEqualTo(
            "https://api.cloudgouv-eu-west-1.numspot.com/openshift/spaces/s-1/clusters/c-1/nodepools");
    assertThat(plan.at("details", "body").json())
        .isEqualTo(
            "{\"name\":\"gpu\",\"nodeProfile\":\"MEDIUM\",\"nodeCount\":2,\"availabilityZoneName\":\"cloudgouv-eu-west-1b\",\"gpu\":\"P6\"}");
    assertThat(plan.at("commands").items().get(0).text())
        .startsWith("curl -X POST")
        .contains("Bearer $NUMSPOT_TOKEN");
  }

  @Test
  void aNewClusterHoldsThePool() {
    Tree details = plan("--new-cluster ml --openshift-version 4.17.0 -o json").json().at("details");

    assertThat(details.at("url").text()).endsWith("/spaces/$SPACE_ID/clusters");
    assertThat(details.at("body").fields())
        .containsOnlyKeys("name", "cidr", "version", "nodepools");
  }

  @Test
  void theSmallProfileIsBlocked() {
    Cli.Result result = plan("--profile SMALL");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).contains("SMALL cannot have a GPU").doesNotContain("curl");
  }

  @ParameterizedTest
  @CsvSource({
    "--gpu A100, A100-80",
    "--zone eu-west-2, eu-west-2a",
    "--profile LARG, LARGE",
    "--count 0, at least 1",
    "--space $(id), not a NumSpot id"
  })
  void badInputSaysWhatWouldDo(String flags, String says) {
    Cli.Result result = plan(flags);

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(says);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"status\": 400, \"detail\": \"GPU is not allowed with profile SMALL\"}|use MEDIUM",
        "{\"status\": 409, \"detail\": \"GPU P6 is not available in cloudgouv-eu-west-1b\"}|another zone",
        "{\"title\": \"Forbidden\", \"status\": 403}|OpenShift Admin",
        "{\"detail\": \"something new\"}|does not know this reply"
      })
  void aPastedRefusalIsExplained(String refusal, String says) {
    assertThat(
            new Cli(home)
                .reading(refusal.getBytes(UTF_8))
                .run("plan", "numspot", "--refusal", "-")
                .out())
        .contains(says);
  }

  private Cli.Result plan(String more) {
    return new Cli(home)
        .run(
            ("plan numspot --gpu nvidia-p6 --profile medium --count 2 --zone cloudgouv-eu-west-1b "
                    + more)
                .split(" ", -1));
  }
}
