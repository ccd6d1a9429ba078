// Bakes a tiled Detour mesh with Recast, by the steps and with the defaults of its demo. mod.rs declares this.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <set>
#include <vector>

#include "DetourCommon.h"
#include "DetourNavMesh.h"
#include "DetourNavMeshBuilder.h"
#include "Recast.h"

namespace {

struct Recipe {
    float radius, height, step, cell;
    uint32_t tile_cells;
    bool monotone;
};

rcConfig config_of(const Recipe& recipe) {
    rcConfig config = {};
    config.cs = recipe.cell;
    config.ch = 0.2f;
    config.walkableSlopeAngle = 45;
    config.walkableHeight = std::ceil(recipe.height / config.ch);
    config.walkableClimb = std::floor(recipe.step / config.ch);
    // Rounding must not add a cell to a radius that is a whole number of them.
    config.walkableRadius = std::ceil(recipe.radius / config.cs - 1e-3f);
    config.maxEdgeLen = 12 / config.cs;
    config.maxSimplificationError = 1.3f;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.tileSize = recipe.tile_cells;
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + config.borderSize * 2;
    config.detailSampleDist = config.cs * 6;
    config.detailSampleMaxError = config.ch;
    return config;
}

bool find_floor(rcContext* context, const rcConfig& config, const float* vertices, int vertex_count,
                const std::vector<int>& triangles, rcCompactHeightfield& floor) {
    const int count = triangles.size() / 3;
    std::vector<unsigned char> areas(count, RC_NULL_AREA);
    rcHeightfield solid;
    if (!rcCreateHeightfield(context, solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                             config.ch)) {
        return false;
    }
    rcMarkWalkableTriangles(context, config.walkableSlopeAngle, vertices, vertex_count, triangles.data(), count,
                            areas.data());
    if (!rcRasterizeTriangles(context, vertices, vertex_count, triangles.data(), areas.data(), count, solid,
                              config.walkableClimb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(context, config.walkableClimb, solid);
    rcFilterLedgeSpans(context, config.walkableHeight, config.walkableClimb, solid);
    rcFilterWalkableLowHeightSpans(context, config.walkableHeight, solid);
    return rcBuildCompactHeightfield(context, config.walkableHeight, config.walkableClimb, solid, floor) &&
           rcErodeWalkableArea(context, config.walkableRadius, floor);
}

bool add_tile(rcContext* context, const rcConfig& config, const Recipe& recipe, rcCompactHeightfield& floor, int x,
              int z, dtNavMesh& mesh) {
    const int border = config.borderSize, least = config.minRegionArea, merged = config.mergeRegionArea;
    const bool parted = recipe.monotone ? rcBuildRegionsMonotone(context, floor, border, least, merged)
                                        : rcBuildDistanceField(context, floor) &&
                                              rcBuildRegions(context, floor, border, least, merged);
    rcContourSet contours;
    if (!parted || !rcBuildContours(context, floor, config.maxSimplificationError, config.maxEdgeLen, contours)) {
        return false;
    }
    if (contours.nconts == 0) return true;
    rcPolyMesh polygons;
    const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                                rcFreePolyMeshDetail);
    if (!detail || !rcBuildPolyMesh(context, contours, config.maxVertsPerPoly, polygons) ||
        !rcBuildPolyMeshDetail(context, polygons, floor, config.detailSampleDist, config.detailSampleMaxError,
                               *detail)) {
        return false;
    }
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    params.walkableHeight = recipe.height;
    params.walkableRadius = recipe.radius;
    params.walkableClimb = recipe.step;
    params.tileX = x;
    params.tileY = z;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = config.cs;
    params.ch = config.ch;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return false;
    if (dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) return true;
    dtFree(data);
    return false;
}

// The area that is joined to a polygon. Those polygons are taken out of `unseen`.
float flood(const dtNavMesh& mesh, dtPolyRef first, std::set<dtPolyRef>& unseen) {
    double area = 0;
    unseen.erase(first);
    for (std::vector<dtPolyRef> pending = {first}; !pending.empty();) {
        const dtMeshTile* tile;
        const dtPoly* poly;
        mesh.getTileAndPolyByRefUnsafe(pending.back(), &tile, &poly);
        pending.pop_back();
        const auto corner = [&](int index) { return &tile->verts[poly->verts[index] * 3]; };
        for (int i = 2; i < poly->vertCount; ++i) area += std::fabs(dtTriArea2D(corner(0), corner(i - 1), corner(i))) / 2;
        for (unsigned int link = poly->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            if (unseen.erase(tile->links[link].ref)) pending.push_back(tile->links[link].ref);
        }
    }
    return area;
}

}  // namespace

extern "C" {

// Null if any step fails.
dtNavMesh* recast_bake(const float* vertices, uint32_t vertex_count, const int* triangles, uint32_t triangle_count,
                       const Recipe* recipe) {
    rcConfig config = config_of(*recipe);
    float low[3], high[3];
    rcCalcBounds(vertices, vertex_count, low, high);
    const float side = config.tileSize * config.cs, margin = config.borderSize * config.cs;
    const auto tile_at = [&](int axis, float at) { return int((rcClamp(at, low[axis], high[axis]) - low[axis]) / side); };
    const int columns = tile_at(0, high[0]) + 1, rows = tile_at(2, high[2]) + 1;

    // Each tile is given only the triangles near it.
    std::vector<std::vector<int>> near(columns * rows);
    for (const int* triangle = triangles; triangle != triangles + triangle_count * 3; triangle += 3) {
        const auto tiles = [&](int axis) {
            const auto range = std::minmax({vertices[triangle[0] * 3 + axis], vertices[triangle[1] * 3 + axis],
                                            vertices[triangle[2] * 3 + axis]});
            return std::make_pair(tile_at(axis, range.first - margin), tile_at(axis, range.second + margin));
        };
        const auto xs = tiles(0), zs = tiles(2);
        for (int z = zs.first; z <= zs.second; ++z) {
            for (int x = xs.first; x <= xs.second; ++x) {
                near[z * columns + x].insert(near[z * columns + x].end(), triangle, triangle + 3);
            }
        }
    }

    dtNavMeshParams params = {};
    rcVcopy(params.orig, low);
    params.tileWidth = params.tileHeight = side;
    // A reference has 22 bits for its tile and its polygon.
    params.maxTiles = dtNextPow2(columns * rows);
    params.maxPolys = (1 << 22) / params.maxTiles;
    std::unique_ptr<dtNavMesh> mesh(new dtNavMesh);
    if (dtStatusFailed(mesh->init(&params))) return nullptr;
    rcContext context(false);
    for (int tile = 0; tile < columns * rows; ++tile) {
        const int x = tile % columns, z = tile / columns;
        dtVset(config.bmin, low[0] + x * side - margin, low[1], low[2] + z * side - margin);
        dtVset(config.bmax, low[0] + (x + 1) * side + margin, high[1], low[2] + (z + 1) * side + margin);
        rcCompactHeightfield floor;
        if (!find_floor(&context, config, vertices, vertex_count, near[tile], floor) ||
            !add_tile(&context, config, *recipe, floor, x, z, *mesh)) {
            return nullptr;
        }
    }
    return mesh.release();
}

void recast_free(dtNavMesh* mesh) { delete mesh; }

// The area of the largest connected floor.
float recast_main_floor(const dtNavMesh* mesh) {
    std::set<dtPolyRef> unseen;
    for (int i = 0; i < mesh->getMaxTiles(); ++i) {
        const dtMeshTile* tile = mesh->getTile(i);
        for (int j = 0; tile->header && j < tile->header->polyCount; ++j) unseen.insert(mesh->getPolyRefBase(tile) + j);
    }
    float largest = 0;
    while (!unseen.empty()) largest = std::max(largest, flood(*mesh, *unseen.begin(), unseen));
    return largest;
}
}
