// Box2D's dynamic tree by itself, without a world. Only targets are indexed.
#include "peers/peers.h"

#include <box2d/b2_dynamic_tree.h>

#include <vector>

namespace {

b2AABB box_around(const Disc &disc, float radius) {
    return {{disc.x - radius, disc.y - radius}, {disc.x + radius, disc.y + radius}};
}

class FirstHit {
  public:
    FirstHit(const b2DynamicTree &targets, const Disc &shot) : tree(targets), bullet(shot) {
        tree.Query(this, box_around(bullet, BULLET_RADIUS));
    }
    bool QueryCallback(int32 proxy) {
        hit = bullet_overlaps(&bullet, static_cast<const Disc *>(tree.GetUserData(proxy)));
        return !hit;
    }
    explicit operator bool() const { return hit; }

  private:
    const b2DynamicTree &tree;
    const Disc &bullet;
    bool hit = false;
};

} // namespace

void box2d_swarm(Swarm *swarm, int ticks, Samples *samples) {
    b2DynamicTree tree;
    std::vector<int32> proxies(static_cast<size_t>(swarm->target_count));
    for (size_t i = 0; i < proxies.size(); i++) {
        Disc *target = &swarm->targets[i];
        proxies[i] = tree.CreateProxy(box_around(*target, TARGET_RADIUS), target);
    }
    for (int tick = 0; tick < ticks; tick++) {
        sample_begin(samples);
        move_discs(swarm->targets, swarm->target_count, swarm->half_side);
        move_discs(swarm->bullets, swarm->bullet_count, swarm->half_side);
        for (size_t i = 0; i < proxies.size(); i++) {
            const Disc &target = swarm->targets[i];
            tree.MoveProxy(proxies[i], box_around(target, TARGET_RADIUS),
                           {target.vx * PEER_DT, target.vy * PEER_DT});
        }
        int kept = 0;
        for (int i = 0; i < swarm->bullet_count; i++) {
            if (!FirstHit(tree, swarm->bullets[i])) swarm->bullets[kept++] = swarm->bullets[i];
        }
        swarm->bullet_count = kept;
        sample_end(samples);
    }
}
