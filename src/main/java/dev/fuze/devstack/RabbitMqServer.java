package dev.fuze.devstack;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** A private node of the RabbitMQ that is installed on this machine, run as the current user. */
public final class RabbitMqServer extends Server {
    // Debian's script on the PATH is a wrapper that insists on the system's user and directories.
    private static final String DEBIAN_SCRIPTS = "/usr/lib/rabbitmq/bin";
    private static final String PATH = System.getenv().getOrDefault("PATH", "/usr/bin:/bin");
    private static final String USER = "fuze";

    public RabbitMqServer(Path dir) {
        super(dir);
    }

    public String uri() {
        return "amqp://%s:%s@%s:%d".formatted(USER, remembered.secret("password"), Ports.HOST, remembered.port("amqp"));
    }

    @Override
    void boot() throws IOException, InterruptedException {
        var node = new ProcessBuilder(program("rabbitmq-server"));
        String epmdPort = Integer.toString(remembered.port("epmd"));
        // Without a port mapper of our own, the node would start one as a daemon and leave it behind.
        launch(new ProcessBuilder(program("epmd"), "-address", Ports.HOST, "-port", epmdPort));
        PrivateFiles.write(dir.resolve("rabbitmq.conf"), """
                listeners.tcp.1 = %1$s:%2$d
                distribution.listener.interface = %1$s
                default_user = %3$s
                default_pass = %4$s
                """.formatted(
                        Ports.HOST, remembered.port("amqp"), USER, remembered.secret("password")));
        PrivateFiles.write(dir.resolve("enabled_plugins"), "[].\n");
        PrivateFiles.write(dir.resolve("env.conf"), "");
        node.environment().clear();
        node.environment().putAll(environment(epmdPort));
        launch(node).awaitOutput("Server startup complete");
    }

    private Map<String, String> environment(String epmdPort) {
        return Map.ofEntries(
                Map.entry("PATH", PATH),
                Map.entry("LANG", "C.UTF-8"),
                Map.entry("HOME", dir.toString()),
                Map.entry("ERL_EPMD_PORT", epmdPort),
                Map.entry("ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"),
                // Makes the script exec the Erlang VM, so that the pid is the broker's own.
                Map.entry("RUNNING_UNDER_SYSTEMD", "true"),
                Map.entry("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "+B i +sbwt none +sbwtdcpu none +sbwtdio none"),
                Map.entry("RABBITMQ_SCHEDULER_BIND_TYPE", "u"),
                Map.entry("RABBITMQ_NODENAME", "fuze@localhost"),
                Map.entry("RABBITMQ_DIST_PORT", Integer.toString(remembered.port("distribution"))),
                Map.entry("RABBITMQ_CONF_ENV_FILE", dir + "/env.conf"),
                Map.entry("RABBITMQ_CONFIG_FILE", dir + "/rabbitmq.conf"),
                Map.entry("RABBITMQ_ADVANCED_CONFIG_FILE", dir + "/advanced.config"),
                Map.entry("RABBITMQ_ENABLED_PLUGINS_FILE", dir + "/enabled_plugins"),
                Map.entry("RABBITMQ_MNESIA_BASE", dir + "/data"),
                Map.entry("RABBITMQ_LOG_BASE", dir + "/log"),
                Map.entry("RABBITMQ_LOGS", "-"));
    }

    private static String program(String name) {
        return Arrays.stream((DEBIAN_SCRIPTS + File.pathSeparator + PATH).split(File.pathSeparator))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new DevStackException("RabbitMQ is not installed (there is no " + name
                        + "). On Debian or Ubuntu run: sudo apt-get install rabbitmq-server."
                        + " Elsewhere, put rabbitmq-server and epmd on the PATH."))
                .toString();
    }
}
