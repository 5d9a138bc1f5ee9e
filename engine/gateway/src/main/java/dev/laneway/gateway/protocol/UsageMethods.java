package dev.laneway.gateway.protocol;

import dev.laneway.core.api.Usage;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The admin's method for turns and tokens. */
final class UsageMethods {
    private static final long USUAL_DAYS = 30;

    private final Usage usage;

    UsageMethods(Usage usage) {
        this.usage = usage;
    }

    void addTo(Methods methods) {
        methods.forAdmin("usage.report", call -> report(call.params()));
    }

    private ReportJson report(Params params) {
        String name = params.optionalText("by").orElse("sender").strip();
        Usage.By by = Stream.of(Usage.By.values())
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.invalid("by is " + Refusal.quote(name) + ", and must be sender, agent or day."));
        long days = params.optionalNumber("days").orElse(USUAL_DAYS);
        if (days < 1 || days > Usage.MAX_DAYS) {
            throw Refusal.invalid("days must be from 1 to " + Usage.MAX_DAYS + ".");
        }
        Usage.Report report = usage.report(by, (int) days);
        return new ReportJson(
                by.name().toLowerCase(Locale.ROOT),
                report.from().toString(),
                report.to().toString(),
                report.lines());
    }

    private record ReportJson(String by, String from, String to, List<Usage.Line> usage) {}
}
