package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One kubeconfig file, as it is written. */
record KubeconfigFile(
    @Key("current-context") String currentContext,
    List<NamedServer> clusters,
    List<NamedUser> users,
    List<NamedContext> contexts) {

  record NamedServer(String name, Server cluster) {}

  record NamedUser(String name, User user) {}

  record NamedContext(String name, Context context) {}

  record Context(String cluster, String user, String namespace) {}

  record Server(
      String server,
      @Key("certificate-authority") String authorityFile,
      @Key("certificate-authority-data") String authorityData,
      @Key("insecure-skip-tls-verify") boolean insecure,
      @Key("tls-server-name") String serverName,
      @Key("proxy-url") String proxyUrl,
      List<Extension> extensions) {}

  record Extension(String name, Tree extension) {}

  record User(
      String token,
      String tokenFile,
      String username,
      String password,
      @Key("client-certificate") String certificateFile,
      @Key("client-certificate-data") String certificateData,
      @Key("client-key") String keyFile,
      @Key("client-key-data") String keyData,
      String as,
      @Key("as-uid") String asUid,
      @Key("as-groups") List<String> asGroups,
      @Key("as-user-extra") Map<String, List<String>> asExtra,
      @Key("auth-provider") Provider provider,
      Optional<Exec> exec) {}

  record Provider(String name, Map<String, String> config) {}

  record Exec(
      String apiVersion,
      String command,
      List<String> args,
      List<Variable> env,
      String installHint,
      boolean provideClusterInfo,
      String interactiveMode) {}

  record Variable(String name, String value) {}
}
