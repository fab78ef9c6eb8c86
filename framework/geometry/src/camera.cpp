#include "mote/camera.hpp"

#include "mote/error.hpp"

#include <Eigen/Geometry>

namespace mote {

Transform Camera::view() const {
    const Eigen::Vector3f ahead = (target - position).to<Eigen::Vector3f>().normalized();
    const Eigen::Vector3f right = ahead.cross(up.to<Eigen::Vector3f>()).normalized();
    const Eigen::Vector3f down = ahead.cross(right);
    if (!(down.norm() > 0.5f) || !(focalLength > 0) || !(nearest > 0)) {
        throw Error{
            "a camera needs a target apart from its position, an up across that, and focalLength and nearest above 0"};
    }
    Transform result{
        {right.x(), down.x(), ahead.x()}, {right.y(), down.y(), ahead.y()}, {right.z(), down.z(), ahead.z()}};
    result.origin = result.vector(position) * -1;
    return result;
}

} // namespace mote
