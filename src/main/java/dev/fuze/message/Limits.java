package dev.fuze.message;

/** The sizes that every source and request is held to. */
public final class Limits {

    public static final int MESSAGE_BYTES = 64 << 20;
    public static final int NESTING = 200;
    public static final int BATCH_COUNT = 2000;

    /** A batch ends with the message that takes it past this size. */
    public static final int BATCH_BYTES = 4 << 20;

    private Limits() {}

    public static String tooLarge(String what) {
        return tooLarge(what, MESSAGE_BYTES);
    }

    public static String tooLarge(String what, long limit) {
        return what + " is larger than the limit of " + (limit >> 20) + " MiB";
    }
}
