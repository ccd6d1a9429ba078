// The C interface to Detour and DetourCrowd that ffi.rs declares. Polygons are named by their index.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "DetourCommon.h"
#include "DetourCrowd.h"
#include "DetourNavMesh.h"
#include "DetourNavMeshBuilder.h"
#include "DetourNavMeshQuery.h"

namespace {

const int CORNERS = DT_VERTS_PER_POLYGON;
const int SEARCH_NODES = 65535;
const int LONGEST_PATH = 4096;
// The most polygons that a crowd's corridor holds.
const int LONGEST_CORRIDOR = 255;

struct Polygon {
    uint32_t count;
    uint32_t corners[CORNERS];
};

// The stretch of a polygon's edge, in fractions of its length, that leads to another polygon.
struct Opening {
    uint32_t polygon, edge, beyond;
    float start, end;

    bool whole() const { return start <= 0 && end >= 1; }
};

struct Place {
    uint32_t polygon;
    float position[3];
};

struct Mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtPolyRef first;
    dtPolyRef path[LONGEST_PATH];

    dtStatus find(const Place& from, const Place& to, const dtQueryFilter& filter, int* count) {
        return query.findPath(first + from.polygon, first + to.polygon, from.position, to.position, &filter,
                              path, count, LONGEST_PATH);
    }
};

struct Crowd {
    Mesh* mesh;
    dtCrowd crowd;
    dtCrowdAgentParams agent;
};

// Detour's number for the tile border that an edge would lie on. Only its axis matters here.
unsigned char border_of(const float* from, const float* to) {
    return std::fabs(to[0] - from[0]) < std::fabs(to[2] - from[2]) ? 0 : 2;
}

// Joins part of an edge to a neighbour, with the link that Detour itself makes between two tiles.
bool link_part(Mesh& mesh, dtMeshTile& tile, const Opening& opening) {
    const unsigned int index = tile.linksFreeList;
    if (index == DT_NULL_LINK) return false;
    dtPoly& poly = tile.polys[opening.polygon];
    dtLink& link = tile.links[index];
    tile.linksFreeList = link.next;
    link.ref = mesh.first + opening.beyond;
    link.edge = opening.edge;
    link.side = border_of(&tile.verts[poly.verts[opening.edge] * 3],
                          &tile.verts[poly.verts[(opening.edge + 1) % poly.vertCount] * 3]);
    link.bmin = std::lround(opening.start * 255);
    link.bmax = std::lround(opening.end * 255);
    link.next = poly.firstLink;
    poly.firstLink = index;
    poly.neis[opening.edge] = DT_EXT_LINK | link.side;
    return true;
}

}  // namespace

extern "C" {

// Null if Detour cannot hold the mesh.
Mesh* detour_mesh_new(const float* vertices, uint32_t vertex_count, const Polygon* polygons,
                      uint32_t polygon_count, const Opening* openings, uint32_t opening_count) {
    const unsigned short NONE = 0xffff, SEAM = 0x8000;
    if (vertex_count == 0 || vertex_count >= NONE || polygon_count >= SEAM) return nullptr;
    dtNavMeshCreateParams params = {};
    dtVcopy(params.bmin, vertices);
    dtVcopy(params.bmax, vertices);
    for (uint32_t i = 0; i < vertex_count; ++i) {
        dtVmin(params.bmin, vertices + i * 3);
        dtVmax(params.bmax, vertices + i * 3);
    }
    params.cs = params.ch = dtVdist(params.bmin, params.bmax) / 65000;
    std::vector<unsigned short> cells(vertex_count * 3), polys(polygon_count * CORNERS * 2, NONE);
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = std::lround((vertices[i] - params.bmin[i % 3]) / params.cs);
    for (uint32_t i = 0; i < polygon_count; ++i) {
        std::copy_n(polygons[i].corners, polygons[i].count, &polys[i * CORNERS * 2]);
    }
    for (const Opening* opening = openings; opening != openings + opening_count; ++opening) {
        polys[(opening->polygon * 2 + 1) * CORNERS + opening->edge] = opening->whole() ? opening->beyond : SEAM;
    }
    const std::vector<unsigned short> flags(polygon_count, 1);
    const std::vector<unsigned char> areas(polygon_count, 0);
    params.verts = cells.data();
    params.vertCount = vertex_count;
    params.polys = polys.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = polygon_count;
    params.nvp = CORNERS;
    params.walkableClimb = 0.5f;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    std::unique_ptr<Mesh> mesh(new Mesh);
    if (!dtCreateNavMeshData(&params, &data, &size)) return nullptr;
    if (dtStatusFailed(mesh->mesh.init(data, size, DT_TILE_FREE_DATA))) return nullptr;
    dtMeshTile& tile = *const_cast<dtMeshTile*>(mesh->mesh.getTileAt(0, 0, 0));
    mesh->first = mesh->mesh.getPolyRefBase(&tile);
    // The builder takes only quantised vertices, but the tile can hold the exact ones.
    std::copy_n(vertices, vertex_count * 3, tile.verts);
    for (const Opening* opening = openings; opening != openings + opening_count; ++opening) {
        if (!opening->whole() && !link_part(*mesh, tile, *opening)) return nullptr;
    }
    return dtStatusFailed(mesh->query.init(&mesh->mesh, SEARCH_NODES)) ? nullptr : mesh.release();
}

void detour_mesh_free(Mesh* mesh) { delete mesh; }

// The number of corners written, or zero without a complete path.
uint32_t detour_path(Mesh* mesh, const Place* from, const Place* to, float weight, float* corners,
                     uint32_t room) {
    // Dividing every cost by the weight orders the search as multiplying its heuristic would.
    dtQueryFilter filter;
    filter.setAreaCost(0, 1 / weight);
    int count = 0, corner_count = 0;
    const dtStatus status = mesh->find(*from, *to, filter, &count);
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT | DT_BUFFER_TOO_SMALL)) return 0;
    mesh->query.findStraightPath(from->position, to->position, mesh->path, count, corners, nullptr, nullptr,
                                 &corner_count, room);
    return corner_count;
}

Crowd* detour_crowd_new(Mesh* mesh, uint32_t capacity, float radius, float height, float speed,
                        float acceleration, bool tuned) {
    std::unique_ptr<Crowd> crowd(new Crowd);
    crowd->mesh = mesh;
    // The proximity grid's cell is three times this radius.
    if (!crowd->crowd.init(capacity, tuned ? radius * 4 : radius, &mesh->mesh)) return nullptr;
    dtObstacleAvoidanceParams avoidance = *crowd->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = tuned ? 5 : 7;
    avoidance.adaptiveRings = tuned ? 2 : 3;
    avoidance.adaptiveDepth = tuned ? 1 : 3;
    crowd->crowd.setObstacleAvoidanceParams(0, &avoidance);
    dtCrowdAgentParams& agent = crowd->agent = {};
    agent.radius = radius;
    agent.height = height;
    agent.maxSpeed = speed;
    agent.maxAcceleration = acceleration;
    agent.collisionQueryRange = radius * 12;
    agent.pathOptimizationRange = radius * 30;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    if (!tuned) agent.updateFlags |= DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return crowd.release();
}

void detour_crowd_free(Crowd* crowd) { delete crowd; }

// Adds an agent with its path already found, since the crowd's own queue would take minutes over them.
bool detour_crowd_add(Crowd* crowd, const Place* from, const Place* to) {
    Mesh& mesh = *crowd->mesh;
    int count = 0;
    if (dtStatusFailed(mesh.find(*from, *to, dtQueryFilter(), &count))) return false;
    dtCrowdAgent* agent = crowd->crowd.getEditableAgent(crowd->crowd.addAgent(from->position, &crowd->agent));
    if (!agent) return false;
    agent->state = DT_CROWDAGENT_STATE_WALKING;
    dtVcopy(agent->npos, from->position);
    agent->corridor.reset(mesh.path[0], from->position);
    agent->corridor.setCorridor(to->position, mesh.path, std::min(count, LONGEST_CORRIDOR));
    agent->targetRef = mesh.first + to->polygon;
    dtVcopy(agent->targetPos, to->position);
    agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    return true;
}

void detour_crowd_update(Crowd* crowd, float seconds) { crowd->crowd.update(seconds, nullptr); }

void detour_crowd_positions(Crowd* crowd, float* positions, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) dtVcopy(positions + i * 3, crowd->crowd.getAgent(i)->npos);
}
}
