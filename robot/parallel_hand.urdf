<?xml version="1.0"?>
<!-- A plain parallel hand that opens 8 cm. z points out of it, and the fingers slide along y. -->
<robot name="parallel_hand">
  <material name="hand_body"><color rgba="0.85 0.85 0.87 1"/></material>
  <material name="hand_finger"><color rgba="0.25 0.25 0.27 1"/></material>
  <link name="hand_palm">
    <inertial>
      <origin xyz="0 0 0.04"/><mass value="0.5"/><inertia ixx="0.001" ixy="0" ixz="0" iyy="0.001" iyz="0" izz="0.001"/>
    </inertial>
    <visual><origin xyz="0 0 0.02"/><geometry><box size="0.06 0.06 0.04"/></geometry><material name="hand_finger"/></visual>
    <collision><origin xyz="0 0 0.02"/><geometry><box size="0.06 0.06 0.04"/></geometry></collision>
    <visual><origin xyz="0 0 0.061"/><geometry><box size="0.06 0.13 0.042"/></geometry><material name="hand_body"/></visual>
    <collision><origin xyz="0 0 0.061"/><geometry><box size="0.06 0.13 0.042"/></geometry></collision>
  </link>
  <link name="hand_left_finger">
    <contact>
      <friction_anchor/><stiffness value="30000"/><damping value="1000"/>
      <spinning_friction value="0.1"/><lateral_friction value="1"/>
    </contact>
    <inertial>
      <origin xyz="0 0.005 0.025"/><mass value="0.1"/><inertia ixx="0.001" ixy="0" ixz="0" iyy="0.001" iyz="0" izz="0.001"/>
    </inertial>
    <visual><origin xyz="0 0.004 0.041"/><geometry><box size="0.02 0.008 0.018"/></geometry><material name="hand_finger"/></visual>
    <collision><origin xyz="0 0.004 0.041"/><geometry><box size="0.02 0.008 0.018"/></geometry></collision>
    <visual><origin xyz="0 0.0075 0.016"/><geometry><box size="0.02 0.011 0.032"/></geometry><material name="hand_finger"/></visual>
    <collision><origin xyz="0 0.0075 0.016"/><geometry><box size="0.02 0.011 0.032"/></geometry></collision>
  </link>
  <joint name="hand_left" type="prismatic">
    <parent link="hand_palm"/><child link="hand_left_finger"/><origin xyz="0 0 0.082"/><axis xyz="0 1 0"/>
    <limit lower="0" upper="0.04" effort="30" velocity="0.2"/>
  </joint>
  <link name="hand_right_finger">
    <contact>
      <friction_anchor/><stiffness value="30000"/><damping value="1000"/>
      <spinning_friction value="0.1"/><lateral_friction value="1"/>
    </contact>
    <inertial>
      <origin xyz="0 -0.005 0.025"/><mass value="0.1"/><inertia ixx="0.001" ixy="0" ixz="0" iyy="0.001" iyz="0" izz="0.001"/>
    </inertial>
    <visual><origin xyz="0 -0.004 0.041"/><geometry><box size="0.02 0.008 0.018"/></geometry><material name="hand_finger"/></visual>
    <collision><origin xyz="0 -0.004 0.041"/><geometry><box size="0.02 0.008 0.018"/></geometry></collision>
    <visual><origin xyz="0 -0.0075 0.016"/><geometry><box size="0.02 0.011 0.032"/></geometry><material name="hand_finger"/></visual>
    <collision><origin xyz="0 -0.0075 0.016"/><geometry><box size="0.02 0.011 0.032"/></geometry></collision>
  </link>
  <joint name="hand_right" type="prismatic">
    <parent link="hand_palm"/><child link="hand_right_finger"/><origin xyz="0 0 0.082"/><axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.04" effort="30" velocity="0.2"/>
  </joint>
  <link name="hand_tool">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0"/><inertia ixx="0.001" ixy="0" ixz="0" iyy="0.001" iyz="0" izz="0.001"/>
    </inertial>
  </link>
  <joint name="hand_to_tool" type="fixed">
    <parent link="hand_palm"/><child link="hand_tool"/><origin xyz="0 0 0.125"/>
  </joint>
</robot>
