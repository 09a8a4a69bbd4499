package dev.fuze.write;

/** A synchronous request has no outcome yet, but is in hand: it takes effect once, and its id tells how it went. */
public final class Unanswered extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String fuzeId;

    Unanswered(String fuzeId, String cause) {
        super(cause + "; the request takes effect once, so ask checkTransactionRequestStatus about its fuzeId");
        this.fuzeId = fuzeId;
    }

    public String fuzeId() {
        return fuzeId;
    }
}
