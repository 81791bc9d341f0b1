package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.*;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a kubeconfig's exec plugin, such as kubelogin or the AWS command line. */
final class CredentialPlugin {
  private static final Duration UNATTENDED = Duration.ofSeconds(30);
  private static final Duration ATTENDED = Duration.ofMinutes(10);
  private static final int MOST_BYTES = 1 << 20;

  private record Answer(Status status) {}

  private record Status(
      String token,
      String clientCertificateData,
      String clientKeyData,
      Optional<Instant> expirationTimestamp) {}

  private final KubeconfigFile.Exec exec;
  private final Kubeconfig.Choice choice;
  private final ConnectionFlags access;

  CredentialPlugin(KubeconfigFile.Exec exec, Kubeconfig.Choice choice, ConnectionFlags access) {
    this.exec = exec;
    this.choice = choice;
    this.access = access;
  }

  Credential run(boolean attended) {
    if (!attended && exec.interactiveMode().equals("Always")) {
      throw failed("needs a terminal to ask you something; run gpumedic in one");
    }
    Process process = start(attended);
    Duration limit =
        attended
            ? ATTENDED
            : access.requestTimeout().filter(asked -> !asked.isZero()).orElse(UNATTENDED);
    Future<String> out = drain(process.getInputStream());
    Future<String> err = drain(process.getErrorStream());
    try {
      process.getOutputStream().close();
      if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new TimeoutException();
      }
      if (process.exitValue() != 0) {
        String said =
            err.get(limit.toMillis(), TimeUnit.MILLISECONDS).strip().replaceAll("\\s+", " ");
        throw failed(
            "failed with status "
                + process.exitValue()
                + (said.isEmpty()
                    ? ""
                    : " (" + Redaction.text(said.substring(0, Math.min(said.length(), 400))) + ")")
                + "; log in again, and check with \"kubectl get nodes\"");
      }
      return parse(out.get(limit.toMillis(), TimeUnit.MILLISECONDS));
    } catch (TimeoutException exception) {
      throw failed(
          "gave no answer in "
              + Words.age(limit)
              + " and may be waiting for a login; log in with \"kubectl get nodes\" in a terminal first");
    } catch (IOException | ExecutionException exception) {
      throw failed("could not be read: " + exception.getMessage());
    } catch (InterruptedException exception) {
      Thread.currentThread().interrupt();
      throw failed("was interrupted");
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private Process start(boolean attended) {
    List<String> command = new ArrayList<>();
    command.add(
        exec.command().contains("/")
            ? choice.user().resolve(exec.command()).toString()
            : exec.command());
    command.addAll(exec.args());
    boolean asks = attended && !exec.interactiveMode().equals("Never");
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(access.environment());
    exec.env().forEach(variable -> builder.environment().put(variable.name(), variable.value()));
    builder.environment().put("KUBERNETES_EXEC_INFO", information(asks).json());
    builder.redirectInput(asks ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
    builder.redirectError(
        attended ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
    try {
      return builder.start();
    } catch (IOException exception) {
      String hint = exec.installHint().strip().replaceAll("\\s+", " ");
      throw failed(
          "cannot be started; install it or put it on PATH"
              + (hint.isEmpty() ? "" : " (" + hint + ")"));
    }
  }

  private Tree information(boolean asks) {
    Tree spec = Tree.mapping().with("interactive", Tree.of(asks));
    if (exec.provideClusterInfo()) {
      KubeconfigFile.Server server = choice.server().entry();
      String authority = choice.server().pem(server.authorityData(), server.authorityFile());
      Tree cluster =
          Tree.mapping()
              .with("server", server.server())
              .with("tls-server-name", server.serverName())
              .with("insecure-skip-tls-verify", Tree.of(server.insecure()))
              .with(
                  "certificate-authority-data",
                  Base64.getEncoder().encodeToString(authority.getBytes(UTF_8)))
              .with("proxy-url", server.proxyUrl());
      for (KubeconfigFile.Extension extension : server.extensions()) {
        if (extension.name().equals("client.authentication.k8s.io/exec")) {
          cluster = cluster.with("config", extension.extension());
        }
      }
      spec = spec.with("cluster", cluster);
    }
    return Tree.mapping()
        .with("apiVersion", exec.apiVersion())
        .with("kind", "ExecCredential")
        .with("spec", spec);
  }

  /** What it printed is never quoted: it may hold the secret. */
  private Credential parse(String printed) {
    Failure useless = failed("printed no credential; check it with \"kubectl get nodes\"");
    try {
      Status status = Documents.read(printed, Answer.class).status();
      if (status.token().isEmpty() && status.clientCertificateData().isEmpty()) {
        throw useless;
      }
      return new Credential(
          Credential.bearer(status.token()),
          status.clientCertificateData(),
          status.clientKeyData(),
          status.expirationTimestamp().orElse(Instant.MAX));
    } catch (Malformed malformed) {
      throw useless;
    }
  }

  private static Future<String> drain(InputStream stream) {
    FutureTask<String> text =
        new FutureTask<>(() -> new String(stream.readNBytes(MOST_BYTES), UTF_8));
    Background.start("credential plugin", text);
    return text;
  }

  private Failure failed(String how) {
    return Failure.cannotRun(
        "The credential plugin "
            + exec.command()
            + " of context "
            + choice.name()
            + " "
            + how
            + ".");
  }
}
