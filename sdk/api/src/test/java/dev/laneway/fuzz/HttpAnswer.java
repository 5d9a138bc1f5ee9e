package dev.laneway.fuzz;

/** What a server answers to a call. */
public record HttpAnswer(int status, String body) {
    /** Damages one of the samples, which stand one on each line, as a status, a space and JSON. */
    public static HttpAnswer damaged(Mutator mutator, String samples) {
        String[] sample = mutator.pick(samples.lines().toList()).split(" ", 2);
        return new HttpAnswer(Integer.parseInt(sample[0]), mutator.jsonOrWorse(sample[1]));
    }
}
