package dev.fuze.change;

import org.jspecify.annotations.Nullable;

/** A spatial value. In a geographic system, x is the longitude, y the latitude and z the height. */
public record Point(int srid, double x, double y, @Nullable Double z) {

    private static final int WGS_84 = 4326;
    private static final int WGS_84_3D = 4979;

    public boolean isGeographic() {
        return srid == WGS_84 || srid == WGS_84_3D;
    }

    /** Cypher's name for the coordinate system. */
    public String crs() {
        return (isGeographic() ? "wgs-84" : "cartesian") + (z == null ? "" : "-3d");
    }
}
