package dev.fuze.broker.sqs;

import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.BucketAlreadyOwnedByYouException;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Holds the bodies that SQS cannot carry. S3 is only called for such a body. */
record Bucket(AwsClients clients, String name) {

    private static final int BYTES_FOR_A_SECOND_MORE = 1 << 20;

    /** Each send gets an object of its own, since a reader deletes the object with the message. */
    Pointer put(byte[] body) {
        var pointer = new Pointer(name, UUID.randomUUID().toString());
        return call(() -> {
            try {
                upload(pointer, body);
            } catch (NoSuchBucketException _) {
                create();
                upload(pointer, body);
            }
            return pointer;
        });
    }

    /** Throws {@link Failure.BadData} if the object is missing or too large. */
    byte[] get(Pointer pointer) {
        return call(() -> {
            try {
                long size = clients.s3()
                        .headObject(request -> request.bucket(name).key(pointer.s3Key()))
                        .contentLength();
                if (size > Limits.MESSAGE_BYTES) {
                    throw new Failure.BadData("Fuze.OverLimit", Limits.tooLarge("the body at " + pointer));
                }
                return clients.s3()
                        .getObjectAsBytes(request ->
                                request.bucket(name).key(pointer.s3Key()).overrideConfiguration(timeFor(size)))
                        .asByteArrayUnsafe();
            } catch (NoSuchKeyException | NoSuchBucketException e) {
                throw new Failure.BadData("Fuze.MissingBody", "there is no body at " + pointer);
            }
        });
    }

    /** Closing it drops the connection, where the client would first read the object to its end. */
    @SuppressWarnings("VariableNameSameAsType") // it misreads the unnamed variable
    InputStream open(String key) {
        return call(() -> {
            try {
                var object =
                        clients.s3().getObject(request -> request.bucket(name).key(key));
                return new FilterInputStream(object) {
                    @Override
                    public void close() {
                        object.abort();
                    }
                };
            } catch (NoSuchKeyException | NoSuchBucketException _) {
                throw new Failure.BadData("Fuze.MissingBody", "there is no such object");
            }
        });
    }

    /** Throws unless S3 answers. The bucket need not exist. */
    void reach() {
        call(() -> {
            try {
                return clients.s3().headBucket(request -> request.bucket(name));
            } catch (NoSuchBucketException missing) {
                return missing;
            }
        });
    }

    void delete(Pointer pointer) {
        call(() -> clients.s3().deleteObject(request -> request.bucket(name).key(pointer.s3Key())));
    }

    private void upload(Pointer pointer, byte[] body) {
        clients.s3()
                .putObject(
                        request ->
                                request.bucket(name).key(pointer.s3Key()).overrideConfiguration(timeFor(body.length)),
                        RequestBody.fromContentProvider(
                                () -> new ByteArrayInputStream(body), body.length, "application/octet-stream"));
    }

    private void create() {
        try {
            clients.s3().createBucket(request -> request.bucket(name));
        } catch (BucketAlreadyOwnedByYouException _) {
            // Another sink was quicker.
        }
    }

    private <T> T call(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException | IllegalArgumentException e) {
            throw new Failure.Outage("S3 bucket " + name, e);
        }
    }

    private static AwsRequestOverrideConfiguration timeFor(long bytes) {
        Duration time = AwsClients.CALL.plusSeconds(bytes / BYTES_FOR_A_SECOND_MORE);
        return AwsRequestOverrideConfiguration.builder().apiCallTimeout(time).build();
    }
}
