package dev.fuze.cli;

import java.util.HexFormat;
import java.util.List;
import java.util.random.RandomGenerator;

/** A made-up order, as the example stream reads it. */
record DemoOrder(String order, String customer, String product, boolean fragile, int quantity, int total) {

    private record Product(String name, int price, boolean fragile) {}

    private static final int MOST_OF_A_PRODUCT = 20;
    private static final List<String> CUSTOMERS = List.of(
            "Harbour Books", "Linden Bakery", "Quarry Cycles", "Tern Optics", "Moss Tailors", "Kiln Street Cafe");
    private static final List<Product> PRODUCTS = List.of(
            new Product("Desk lamp", 48, true),
            new Product("Glass jar", 6, true),
            new Product("Wall mirror", 75, true),
            new Product("Apron", 19, false),
            new Product("Oak shelf", 62, false),
            new Product("Paper roll", 4, false),
            new Product("Step stool", 35, false));

    static DemoOrder any(RandomGenerator random) {
        Product product = PRODUCTS.get(random.nextInt(PRODUCTS.size()));
        int quantity = 1 + random.nextInt(MOST_OF_A_PRODUCT);
        return new DemoOrder(
                "o-" + HexFormat.of().toHexDigits(random.nextInt()),
                CUSTOMERS.get(random.nextInt(CUSTOMERS.size())),
                product.name(),
                product.fragile(),
                quantity,
                quantity * product.price());
    }

    @Override
    public String toString() {
        return "%s from %s: %d x %s for %d".formatted(order, customer, quantity, product, total);
    }
}
