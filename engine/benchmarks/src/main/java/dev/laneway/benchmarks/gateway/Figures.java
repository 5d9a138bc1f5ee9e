package dev.laneway.benchmarks.gateway;

import dev.laneway.benchmarks.rig.Sample;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What one gateway was measured at.
 *
 * @param coldTurnsASecond in the first round after a start
 */
record Figures(
        Sample secondsToHandshake,
        double idleMiB,
        double coldTurnsASecond,
        Sample turnsASecond,
        double cpuMillisATurn,
        int requestBytes,
        Sample millisToModel,
        double miBAfterLoad) {

    private static final int SESSIONS = 16;
    private static final int STARTS = 3;
    private static final int LEAST_ROUNDS = 3;

    /** How long each step lasts. */
    record Pace(Duration idle, Duration warmUp, Duration load, Duration rest) {
        static final Pace FULL = new Pace(
                Duration.ofSeconds(45), Duration.ofSeconds(60), Duration.ofSeconds(10), Duration.ofSeconds(15));
        static final Pace QUICK = new Pace(Duration.ZERO, Duration.ofSeconds(5), Duration.ofSeconds(3), Duration.ZERO);
    }

    static Figures take(Contender contender, Path home, Pace pace) throws IOException, InterruptedException {
        int port = freePort();
        Path log = Files.createDirectories(home).resolve("log");
        try (EchoModel model = new EchoModel()) {
            ProcessBuilder command = contender.prepare(home, port, model.url());
            // The first start makes the home and its caches.
            new RunningGateway(command, log, port, model).close();
            List<Double> starts = new ArrayList<>();
            while (true) {
                try (RunningGateway gateway = new RunningGateway(command, log, port, model)) {
                    starts.add(gateway.secondsToHandshake);
                    if (starts.size() == STARTS) {
                        return underLoad(gateway, model, contender.turns(), pace, new Sample(starts));
                    }
                }
            }
        }
    }

    private static Figures underLoad(RunningGateway gateway, EchoModel model, int turns, Pace pace, Sample starts)
            throws IOException, InterruptedException {
        Driver driver = gateway.driver;
        Thread.sleep(pace.idle());
        double idleMiB = gateway.residentMiB();
        double cold = rounds(driver, turns / 2, pace.warmUp(), 1).getFirst();
        double cpuBefore = gateway.cpuMillis();
        List<Double> warm = rounds(driver, turns / 2, pace.load(), LEAST_ROUNDS);
        double cpuATurn = (gateway.cpuMillis() - cpuBefore) / (warm.size() * SESSIONS * (turns / 2 + 1));
        int requestBytes = model.lastRequestBytes();
        List<Double> toModel = new ArrayList<>();
        for (int round = 0; round < LEAST_ROUNDS; round++) {
            toModel.add(new Sample(driver.run(1, turns).millisToModel()).median());
        }
        Thread.sleep(pace.rest());
        return new Figures(
                starts,
                idleMiB,
                cold,
                new Sample(warm),
                cpuATurn,
                requestBytes,
                new Sample(toModel),
                gateway.residentMiB());
    }

    private static List<Double> rounds(Driver driver, int turns, Duration atLeast, int leastRounds) {
        long end = System.nanoTime() + atLeast.toNanos();
        List<Double> rates = new ArrayList<>();
        while (rates.size() < leastRounds || System.nanoTime() - end < 0) {
            rates.add(driver.run(SESSIONS, turns).turnsASecond());
        }
        return rates;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        }
    }
}
